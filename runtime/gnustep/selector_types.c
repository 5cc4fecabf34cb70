// In libobjc2 a selector carries its types, and Base passes such a selector from one call to the
// next. Here a selector is only a name. So each thread remembers the last one that would have had
// types: that of the message being forwarded, or one just registered. Any other has the types that
// all compiled sends of the name agree on.
#include "runtime/gnustep/selector_types.h"

#include "loader/format/encoding.h"
#include "loader/format/hash.h"
#include "runtime/class/hooks.h"
#include "runtime/gnustep/api.h"
#include "runtime/gnustep/send_types.h"
#include "runtime/support/map.h"
#include "runtime/support/memory.h"

static THREAD_LOCAL struct {
    SEL sel;
    const char *types;
    bool hides_others;
} carried;

// runtime_lock guards these.
static map_t copies;     // of types, by their hash
static map_t registered; // for a selector, a list_t of its different types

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

static void add_if_different(list_t *list, const char *types)
{
    if (!types || !*types) return;
    for (uint32_t i = 0; i < list->count; i++)
        if (signatures_match(list->items[i], types)) return;
    list_add(list, types);
}

// One that is never freed.
static const char *lasting_copy(const char *types)
{
    HOLD(runtime_lock);
    for (uint64_t key = name_hash(types);; key++) {
        char *copy = map_get(&copies, key);
        if (!copy) map_put(&copies, key, copy = must_have(strdup(types)));
        if (strcmp(copy, types) == 0) return copy;
    }
}

void selector_carry_types(SEL sel, const char *types, bool hides_others)
{
    if (!types || !carried.types || strcmp(types, carried.types) != 0)
        carried.types = types ? lasting_copy(types) : NULL;
    carried.sel = sel;
    carried.hides_others = hides_others;
}

static void add_registered(SEL sel, list_t *all)
{
    HOLD(runtime_lock);
    const list_t *own = map_get(&registered, (uint64_t)sel);
    for (uint32_t i = 0; own && i < own->count; i++)
        add_if_different(all, own->items[i]);
}

const char *sel_getType_np(SEL sel)
{
    if (!sel || sel == carried.sel) return sel ? carried.types : NULL;
    runtime_start();
    list_t all = {0};
    list_types_sent(sel, &all);
    if (!all.count) add_registered(sel, &all);
    // Here a qualifier counts too: `oneway` changes what a remote call does.
    const char *types = all.count ? all.items[0] : NULL;
    for (uint32_t i = 1; types && i < all.count; i++)
        if (!all.items[i] || strcmp(types, all.items[i]) != 0) types = NULL;
    free(all.items);
    return types;
}

SEL sel_registerTypedName_np(const char *name, const char *types)
{
    SEL sel = sel_registerName(name);
    if (!sel || !types) return sel;
    selector_carry_types(sel, types, false);
    HOLD(runtime_lock);
    list_t *own = map_get(&registered, (uint64_t)sel);
    if (!own) map_put(&registered, (uint64_t)sel, own = must_calloc(1, sizeof *own));
    add_if_different(own, carried.types);
    return sel;
}

SEL method_getTypedSelector_np(Method method)
{
    SEL sel = method_getName(method);
    selector_carry_types(sel, method_getTypeEncoding(method), false);
    return sel;
}

unsigned sel_copyTypes_np(const char *name, const char **types, unsigned capacity)
{
    SEL sel = sel_lookUpByName(name);
    if (!sel) return 0;
    list_t sent = {0}, all = {0};
    if (sel == carried.sel && carried.hides_others) {
        add_if_different(&all, carried.types);
    } else {
        list_types_sent(sel, &sent);
        for (uint32_t i = 0; i < sent.count; i++)
            add_if_different(&all, sent.items[i]);
        add_registered(sel, &all);
    }
    for (unsigned i = 0; types && i < capacity && i < all.count; i++)
        types[i] = all.items[i];
    free(sent.items);
    free(all.items);
    return all.count;
}

unsigned sel_copyTypedSelectors_np(const char *name, SEL *selectors, unsigned capacity)
{
    unsigned count = sel_copyTypes_np(name, NULL, 0);
    for (unsigned i = 0; selectors && i < capacity && i < count; i++)
        selectors[i] = sel_registerName(name);
    return count;
}
