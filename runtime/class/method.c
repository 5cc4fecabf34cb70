// Searches sorted method lists and chains of classes, and keeps the live methods of method.h.
#include "runtime/class/method.h"

#include "runtime/class/ext.h"
#include "runtime/support/arena.h"
#include "runtime/support/registry.h"

const live_method_t missing_method;

static registry_t replaced_methods;
enum { BY_HANDLE = offsetof(live_method_t, handle) };

const method_t *method_current(Method method)
{
    return registry_find(&replaced_methods, BY_HANDLE, (uintptr_t)method) ?: method;
}

SLOW_PATH IMP imp_after_exchange(const live_method_t *live)
{
    HOLD(runtime_lock);
    return live->imp;
}

// Where the hash would be among that many evenly spaced ones.
static int64_t place_among(uint64_t hash, int64_t count)
{
    return (hash >> 32) * count >> 32;
}

Method methods_search(const span_t *methods, SEL sel)
{
    int64_t count = methods->count;
    if (!count) return NULL;
    Method list = span_items(methods);
    // Selectors are hashes, so they are spread evenly and a value tells roughly where it lies. The
    // selector found there tells how far off that was. Most lists are not in the CPU's cache, and
    // this reads two or three of their lines where a binary search reads one for each halving.
    int64_t guess = place_among((uint64_t)sel, count);
    int64_t place = guess + (guess - place_among(list[guess].sel, count));
    place = place < 0 ? 0 : place < count ? place : count - 1;
    while (place + 1 < count && list[place].sel < (uint64_t)sel)
        place++;
    while (place && list[place - 1].sel >= (uint64_t)sel)
        place--;
    return list[place].sel == (uint64_t)sel ? &list[place] : NULL;
}

Method method_of_class(Class cls, SEL sel)
{
    assert_locked(runtime_lock);
    const class_rw_ext_t *ext = class_ext(cls);
    Method method = ext ? map_get(&ext->methods, (uint64_t)sel) : NULL;
    return method ? method : methods_search(&class_ro(cls)->methods, sel);
}

Method method_inherited(Class cls, SEL sel)
{
    Method method = NULL;
    for (; cls && !method; cls = cls->superclass)
        method = method_of_class(cls, sel);
    return method;
}

live_method_t *method_make_live(Method method, bool *is_new)
{
    live_method_t *live = method_as_live(method_current(method));
    *is_new = !live;
    if (live) return live;
    live = arena_take(ARENA_RECORDS, sizeof *live);
    *live = (live_method_t){{.sel = method->sel}, current_imp(method), method};
    registry_add(&replaced_methods, BY_HANDLE, live);
    return live;
}
