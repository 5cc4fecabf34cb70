// In libobjc2 a selector carries its types. Here they are found on request, in the methods of every
// class, category and protocol, and are kept for the next request.
#include "runtime/gnustep/selector_types.h"

#include "loader/format/encoding.h"
#include "loader/process/images.h"
#include "runtime/class/ext.h"
#include "runtime/class/hooks.h"
#include "runtime/class/method.h"
#include "runtime/class/names.h"
#include "runtime/gnustep/api.h"
#include "runtime/support/memory.h"

// runtime_lock guards these.
typedef struct {
    list_t types;            // each different one, in the order met
    uint32_t images_seen;    // how many have been searched
    uint64_t method_changes; // when methods added at run time were last searched
} known_t;
static map_t known_by_selector;

static THREAD_LOCAL SEL hidden_once;

static bool is_pointer(const char *type)
{
    return *type == '^' || *type == '*';
}

// Whether the two are called alike. Offsets, qualifiers, and what pointers point at do not matter.
static bool signatures_match(const char *first, const char *second)
{
    if (strcmp(first, second) == 0) return true;
    signature_t one = {.rest = first}, other = {.rest = second};
    while (signature_next(&one)) {
        if (!signature_next(&other)) return false;
        const char *type = objc_skip_type_qualifiers(one.type),
                   *other_type = objc_skip_type_qualifiers(other.type);
        size_t length = one.type + one.length - type;
        if ((*type == '@' && *other_type == '@') || (is_pointer(type) && is_pointer(other_type)))
            continue;
        if (length != (size_t)(other.type + other.length - other_type) ||
            memcmp(type, other_type, length) != 0)
            return false;
    }
    return !signature_next(&other);
}

// `copy` is for text that may not last.
static void note_types(known_t *known, const char *types, bool copy)
{
    if (!types || !*types) return;
    for (uint32_t i = 0; i < known->types.count; i++)
        if (signatures_match(known->types.items[i], types)) return;
    list_add(&known->types, copy ? must_have(strdup(types)) : types);
}

static void search_methods(known_t *known, const span_t *methods, SEL sel)
{
    note_types(known, method_getTypeEncoding(methods_search(methods, sel)), false);
}

static void search_declarations(known_t *known, const span_t *declarations, SEL sel)
{
    const protocol_method_t *items = span_items(declarations);
    for (uint32_t i = 0; i < declarations->count; i++)
        if (items[i].sel == (uint64_t)sel) note_types(known, rel_follow(&items[i].types), false);
}

static void search_image(known_t *known, const header_t *header, SEL sel)
{
    SPAN_EACH (class_pair_t, pair, &header->classes) {
        search_methods(known, &pair->cls.methods, sel);
        search_methods(known, &pair->meta.methods, sel);
    }
    for (int side = 0; side < SIDE_COUNT; side++) {
        SPAN_EACH (category_t, category, &header->unfolded_categories)
            search_methods(known, &category->methods[side], sel);
        SPAN_EACH (protocol_t, protocol, &header->protocols) {
            search_declarations(known, &protocol->required[side], sel);
            search_declarations(known, &protocol->optional[side], sel);
        }
    }
}

static void search_added(known_t *known, Class cls, SEL sel)
{
    const class_rw_ext_t *ext = class_ext(cls);
    if (ext) note_types(known, method_getTypeEncoding(map_get(&ext->methods, (uint64_t)sel)), true);
}

static void search_added_everywhere(known_t *known, SEL sel)
{
    for (uint32_t i = 0; i < image_count; i++) {
        for (uint32_t k = 0; k < images[i]->header->classes.count; k++) {
            Class cls = image_class_object(images[i], k);
            if (!class_is_realized(cls)) continue;
            search_added(known, cls, sel);
            search_added(known, class_own_meta(cls), sel);
        }
    }
    MAP_EACH (entry, &made_classes) {
        search_added(known, entry->value, sel);
        search_added(known, class_own_meta(entry->value), sel);
    }
}

static known_t *record_for(SEL sel)
{
    assert_locked(runtime_lock);
    known_t *known = map_get(&known_by_selector, (uint64_t)sel);
    if (!known) map_put(&known_by_selector, (uint64_t)sel, known = must_calloc(1, sizeof *known));
    return known;
}

static const list_t *all_types(SEL sel)
{
    known_t *known = record_for(sel);
    for (; known->images_seen < image_count; known->images_seen++)
        search_image(known, images[known->images_seen]->header, sel);
    if (known->method_changes != objc_method_cache_version) search_added_everywhere(known, sel);
    known->method_changes = objc_method_cache_version;
    return &known->types;
}

const char *selector_only_type(SEL sel)
{
    runtime_start();
    HOLD(runtime_lock);
    const list_t *types = all_types(sel);
    return types->count == 1 ? types->items[0] : NULL;
}

void selector_hide_type_once(SEL sel)
{
    hidden_once = sel;
}

const char *sel_getType_np(SEL sel)
{
    bool is_hidden = sel == hidden_once;
    hidden_once = NULL;
    return sel && !is_hidden ? selector_only_type(sel) : NULL;
}

SEL sel_registerTypedName_np(const char *name, const char *types)
{
    SEL sel = sel_registerName(name);
    if (!sel || !types) return sel;
    HOLD(runtime_lock);
    note_types(record_for(sel), types, true);
    return sel;
}

unsigned sel_copyTypes_np(const char *name, const char **types, unsigned capacity)
{
    SEL sel = sel_lookUpByName(name);
    if (!sel) return 0;
    HOLD(runtime_lock);
    const list_t *all = all_types(sel);
    for (unsigned i = 0; types && i < capacity && i < all->count; i++)
        types[i] = all->items[i];
    return all->count;
}
