// The packer cannot see a class of another image, so it may choose the wrong layout for a literal;
// and in format 1 every literal is narrow. A wide literal can be narrowed where it is. A narrow one
// has no room to grow, so it gets a class of its own. loader/format/literal.h has the layouts.
#include "runtime/root/literals.h"

#include "loader/format/literal.h"
#include "loader/process/dynamic.h"
#include "loader/process/images.h"
#include "runtime/class/hooks.h"
#include "runtime/class/record.h"
#include "runtime/class/replaced.h"
#include "runtime/support/list.h"
#include "runtime/support/memory.h"

#include <objc/message.h>

static bool expects_wide(Class cls)
{
    return objro_class_ro(cls)->instance_size >= sizeof(wide_literal_t);
}

static void narrow_where_needed(const header_tail_t *tail)
{
    wide_literal_t *literals = rel_follow(&tail->literals);
    Class wide_class = Nil;
    for (uint32_t i = 0; i < tail->literal_count; i++) {
        Class cls = literals[i].isa;
        if (!literals[i].data) continue; // it is narrow already
        if (!cls || cls == wide_class || expects_wide(cls)) {
            wide_class = cls;
            continue;
        }
        narrow_literal_t narrow = literal_narrowed(&literals[i]);
        const uintptr_t words[] = {(uintptr_t)cls, (uintptr_t)narrow.bytes, narrow.size, 0};
        memcpy(&literals[i], words, sizeof words);
    }
}

// The methods of a narrow literal's own class.

static const char *narrow_bytes(const narrow_literal_t *self)
{
    return self->bytes;
}

static size_t narrow_size(const narrow_literal_t *self)
{
    return self->size;
}

static id narrow_self(id self)
{
    return self;
}

// Stores up to `count` of the UTF-16 units from `first` on. Returns the index after the last read.
static size_t read_units(const narrow_literal_t *self, uint16_t *buffer, size_t first, size_t count)
{
    size_t index = 0;
    uint16_t units[2];
    for (const char *at = self->bytes, *end = at + self->size; at < end && index < first + count;)
        for (int i = 0, taken = utf8_next(&at, end, units); i < taken; i++, index++)
            if (buffer && index - first < count) buffer[index - first] = units[i];
    return index;
}

static size_t narrow_length(const narrow_literal_t *self)
{
    return read_units(self, NULL, 0, SIZE_MAX);
}

// An NSRange is passed as its two numbers are.
static void narrow_get_units(const narrow_literal_t *self, SEL sel, uint16_t *buffer, size_t first,
                             size_t count)
{
    (void)sel;
    if (first + count >= first && read_units(self, buffer, first, count) >= first + count) return;
    // The Foundation's own string then raises its usual exception.
    id (*make)(Class, SEL, const char *) = (void *)objc_msgSend;
    uint16_t (*unit_at)(id, SEL, size_t) = (void *)objc_msgSend;
    unit_at(make(objc_getClass("NSString"), sel_registerName("stringWithUTF8String:"), ""),
            sel_registerName("characterAtIndex:"), first);
}

static uint16_t narrow_unit_at(const narrow_literal_t *self, SEL sel, size_t index)
{
    uint16_t unit = 0;
    narrow_get_units(self, sel, &unit, index, 1);
    return unit;
}

static void add_method(Class cls, const char *name, void *function, const char *types)
{
    class_addMethod(cls, sel_registerName(name), (IMP)function, types);
}

// A Foundation's wide class reads its ivars in many methods, so the narrow one is its sibling.
static Class narrow_class_for(Class wide)
{
    bool is_ours = ro_is_libobjros(objro_class_ro(wide));
    const char *name = is_ours ? "ObjroNarrowLiteral" : "ObjroNarrowFoundationLiteral";
    Class cls = objc_getClass(name);
    if (cls) return cls;
    cls = must_have(objc_allocateClassPair(is_ours ? wide : class_getSuperclass(wide), name, 0));
    add_method(cls, "UTF8String", narrow_bytes, "r*16@0:8");
    add_method(cls, "length", is_ours ? narrow_size : narrow_length, "Q16@0:8");
    if (!is_ours) {
        add_method(cls, "characterAtIndex:", narrow_unit_at, "S24@0:8Q16");
        add_method(cls, "getCharacters:range:", narrow_get_units, "v40@0:8^S16{_NSRange=QQ}24");
        add_method(cls, "copyWithZone:", narrow_self, "@24@0:8^v16");
        add_method(cls, "retain", narrow_self, "@16@0:8");
        add_method(cls, "autorelease", narrow_self, "@16@0:8");
        add_method(cls, "release", narrow_self, "Vv16@0:8");
    }
    objc_registerClassPair(cls);
    return cls;
}

typedef struct {
    const header_t *header;
    Class wide;
    list_t found;
} search_t;

static bool is_constant_text(const loaded_file_t *file, const narrow_literal_t *literal)
{
    EACH_SEGMENT (segment, file, PT_LOAD) {
        uintptr_t offset = (uintptr_t)literal->bytes - (uintptr_t)segment_start(file, segment);
        if ((segment->p_flags & (PF_R | PF_W)) == PF_R && offset < segment->p_filesz)
            return literal->size < segment->p_filesz - offset && !literal->bytes[literal->size];
    }
    return false;
}

static bool is_relocated_read_only(const loaded_file_t *file, const void *address)
{
    EACH_SEGMENT (segment, file, PT_GNU_RELRO)
        if ((uintptr_t)address - (uintptr_t)segment_start(file, segment) < segment->p_memsz)
            return true;
    return false;
}

// Nothing lists narrow literals. One is known by its class, a pointer to a text of the same file,
// and that text's size. The search reads the padding that AddressSanitizer puts among variables.
__attribute__((no_sanitize("address", "thread"))) static int find_narrow(loaded_file_t *file,
                                                                         size_t size, void *context)
{
    (void)size;
    search_t *search = context;
    if (!file_holds(file, search->header)) return 0;
    EACH_SEGMENT (segment, file, PT_LOAD) {
        uintptr_t start = (uintptr_t)segment_start(file, segment), end = start + segment->p_filesz;
        for (uintptr_t at = start + -start % sizeof(void *);
             segment->p_flags & PF_W && at + sizeof(narrow_literal_t) <= end;
             at += sizeof(void *)) {
            const narrow_literal_t *literal = (const void *)at;
            if (literal->isa == search->wide && is_constant_text(file, literal) &&
                !is_relocated_read_only(file, literal))
                list_add(&search->found, literal);
        }
    }
    return 1;
}

static void give_narrow_class(const header_t *header)
{
    search_t search = {header, .wide = objc_getClass(LITERAL_CLASS_NAME)};
    if (!search.wide || !expects_wide(search.wide)) return;
    dl_iterate_phdr(find_narrow, &search);
    Class narrow = search.found.count ? narrow_class_for(search.wide) : Nil;
    for (uint32_t i = 0; i < search.found.count; i++)
        ((narrow_literal_t *)search.found.items[i])->isa = narrow;
    free(search.found.items);
}

static void fit_image(const header_t *header)
{
    const header_tail_t *tail = header_tail(header);
    narrow_where_needed(tail);
    if (tail->flags & IMAGE_HAS_NARROW_LITERALS) give_narrow_class(header);
}

// Each time that a new file replaces one of libobjro's classes, all files' symbols are bound again,
// and so their literals' classes. The dynamic linker runs one constructor at a time.
void literals_fit_classes(const header_t *header)
{
    static uint32_t known_replacements;
    uint32_t replacements = 0;
    if (any_class_is_replaced()) {
        SPAN_EACH (class_pair_t, pair, &images_find(&NSObject_class)->header->classes)
            replacements += ro_replacement(&pair->cls) != &pair->cls;
    }
    if (replacements == known_replacements) {
        fit_image(header);
        return;
    }
    known_replacements = replacements;
    for (uint32_t i = 0; i < LOAD(image_count, ACQUIRE); i++)
        fit_image(LOAD(images, ACQUIRE)[i]->header);
}
