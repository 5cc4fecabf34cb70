// Reads what the compiler has noted in an object beside clang's records, and corrects those by it.
// loader/format/facts.h describes the notes.
#include "tools/pack/facts.h"

#include "loader/format/facts.h"
#include "tools/pack/passes.h"
#include "tools/pack/records.h"
#include "tools/support/words.h"

#include <string.h>

// <objro/unpacked.h> adds this much to its section for each file, however often it is included.
enum { UNPACKED_MARK_SIZE = 4 };

static section_t *find_marker(const object_t *object, const char *name)
{
    EACH (section_t, section, object->sections)
        if (section->role == ROLE_MARKER && g_str_equal(section->name, name)) return section;
    return NULL;
}

// The words of all rows but the empty ones. Null unless each of the files that went into the object
// has such rows: `ld -r` may have joined some that do to some that do not.
static GPtrArray *read_rows(const object_t *object, const char *name, size_t width)
{
    section_t *section = find_marker(object, name), *marks = find_marker(object, "objc_unpacked");
    if (!section) return NULL;
    GPtrArray *words = job_list();
    uint64_t files = 0;
    for (place_t at = {section, 0}; at.offset < section->size;) {
        bool is_empty = !*bytes_at(at, 1);
        files += is_empty;
        for (size_t i = 0; i < width; i++) {
            const char *word = (const char *)bytes_at(at, 1);
            const char *end = memchr(word, 0, section->size - at.offset);
            if (!end) fail_record(at, "a string has no end");
            if (!is_empty) g_ptr_array_add(words, (char *)word);
            at.offset += end + 1 - word;
        }
    }
    bool is_whole = !marks || marks->size <= files * UNPACKED_MARK_SIZE;
    return is_whole || width != SEND_FACT_WIDTH ? words : NULL;
}

static char *member_key(const char *owner, const char *member, const char *subject)
{
    return job_own(g_strjoin(" ", owner, member, subject, NULL), g_free);
}

// For libobjc2's ABI clang exports every class, whatever -fvisibility says, and GCC lets any file
// reach any ivar. GNUstep's libraries count on both.
static void export_classes(const object_t *object)
{
    EACH (symbol_t, symbol, object->symbols)
        if (symbol->binding == STB_GLOBAL &&
            AFTER(symbol->name, CLASS_SYMBOL_PREFIX, "OBJC_METACLASS_$_", "OBJC_IVAR_$_",
                  "OBJC_EHTYPE_$_"))
            symbol->other -= ELF64_ST_VISIBILITY(symbol->other);
}

void read_facts(object_t *object)
{
    object->is_for_gnustep = find_marker(object, "objc_gnustep");
    object->is_for_foundation = object->is_for_gnustep || find_marker(object, "objc_apple");
    if (object->is_for_gnustep) export_classes(object);
    object->send_facts = read_rows(object, SEND_FACTS_SECTION, SEND_FACT_WIDTH);
    const GPtrArray *words = read_rows(object, MEMBER_FACTS_SECTION, MEMBER_FACT_WIDTH);
    if (words) object->member_facts = job_table(g_str_hash, g_str_equal);
    for (guint i = 0; words && i < words->len; i += MEMBER_FACT_WIDTH) {
        char **row = (char **)words->pdata + i;
        g_hash_table_insert(object->member_facts, member_key(row[0], row[1], row[2]), row[3]);
    }
}

static bool has_facts(const object_t *object)
{
    return object->member_facts && g_hash_table_size(object->member_facts);
}

typedef struct {
    model_t *model;
    GHashTable *facts;
    const char *owner;
} corrector_t;

static void correct_encoding(const corrector_t *corrector, const text_t *member, text_t **encoding)
{
    if (!*encoding || !strpbrk((*encoding)->bytes, "{(")) return;
    const char *whole = g_hash_table_lookup(
        corrector->facts, member_key(corrector->owner, member->bytes, (*encoding)->bytes));
    if (whole) *encoding = intern(corrector->model, whole);
}

static void correct_methods(const corrector_t *corrector, GArray *methods)
{
    for (guint i = 0; i < methods->len; i++) {
        method_model_t *method = &g_array_index(methods, method_model_t, i);
        correct_encoding(corrector, method->name, &method->types);
        correct_encoding(corrector, method->name, &method->extended_types);
    }
}

static void correct_members(const corrector_t *corrector, const members_t *members)
{
    for (int side = 0; side < SIDE_COUNT; side++) {
        correct_methods(corrector, members->methods[side]);
        for (guint i = 0; i < members->properties[side]->len; i++) {
            property_model_t *property =
                &g_array_index(members->properties[side], property_model_t, i);
            correct_encoding(corrector, property->name, &property->attributes);
        }
    }
}

static void correct_alignment(const corrector_t *corrector, const object_t *object,
                              ivar_model_t *ivar)
{
    const char *text = g_hash_table_lookup(
        corrector->facts, member_key(corrector->owner, ivar->name->bytes, FACT_ALIGNMENT));
    guint64 bytes = 1;
    if (text && !g_ascii_string_to_unsigned(text, 10, 1, 1 << ALIGNMENT_LOG_LIMIT, &bytes, NULL))
        job_fail("%s: ivar %s of %s asks for an alignment past the limit of 256 MiB", object->name,
                 ivar->name->bytes, corrector->owner);
    ivar->alignment = MAX(ivar->alignment, g_bit_storage(bytes) - 1);
}

// Without the plug-in, an alignment that is asked of an ivar shows only if it leaves a gap.
static void refuse_unknown_alignment(const class_model_t *cls, const object_t *object)
{
    enum { LEAST_GAP = 8 }; // a smaller one may hold a bit-field that has no name
    for (guint i = 1; i < cls->ivars->len; i++) {
        const ivar_model_t *ivar = &g_array_index(cls->ivars, ivar_model_t, i), *before = ivar - 1;
        uint64_t end = (uint64_t)before->offset + before->size;
        if (ivar->offset >= end + MAX(LEAST_GAP, 1u << ivar->alignment) && !(ivar->offset % 16) &&
            ivar->type->bytes[0] != 'b' && before->type->bytes[0] != 'b')
            job_fail("%s: ivar %s of %s asks for an alignment, which this clang does not record; "
                     "use the clang that objro has a plug-in for, or align the ivar's type",
                     object->name, ivar->name->bytes, cls->name->bytes);
    }
}

void correct_class(model_t *model, const object_t *object, class_model_t *cls)
{
    uint32_t *flags = &cls->sides[SIDE_INSTANCE].flags;
    if (object->is_for_gnustep && *flags & RO_ROOT) *flags |= RO_FOR_GNUSTEP;
    if (!object->member_facts && !cls->swift) refuse_unknown_alignment(cls, object);
    if (!has_facts(object)) return;
    corrector_t corrector = {model, object->member_facts, cls->name->bytes};
    correct_members(&corrector, &cls->members);
    for (guint i = 0; i < cls->ivars->len; i++) {
        ivar_model_t *ivar = &g_array_index(cls->ivars, ivar_model_t, i);
        correct_encoding(&corrector, ivar->name, &ivar->type);
        correct_alignment(&corrector, object, ivar);
        cls->alignment = MAX(cls->alignment, ivar->alignment);
    }
}

void correct_category(model_t *model, const object_t *object, const category_model_t *category)
{
    if (!has_facts(object)) return;
    char *owner = g_strdup_printf("%s(%s)", category->cls->name->bytes, category->name->bytes);
    correct_members(&(corrector_t){model, object->member_facts, job_own(owner, g_free)},
                    &category->members);
}

void correct_protocol(model_t *model, const object_t *object, const protocol_model_t *protocol)
{
    if (!has_facts(object)) return;
    corrector_t corrector = {model, object->member_facts,
                             job_own(g_strdup_printf("<%s>", protocol->name->bytes), g_free)};
    correct_members(&corrector, &protocol->members);
    for (int side = 0; side < SIDE_COUNT; side++)
        correct_methods(&corrector, protocol->optional[side]);
}
