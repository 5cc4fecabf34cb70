#include "runtime/dispatch/invalidate.h"

#include "loader/process/images.h"
#include "runtime/class/names.h"
#include "runtime/class/realize.h"
#include "runtime/class/tree.h"
#include "runtime/dispatch/cache.h"

#include <objro/spi.h>
#include <stdlib.h>

enum { SWEEP_FROM = 64, SWEEP_SPEEDUP = 16 };

// A method that has changed is likely to change again, as under a mocking library. So for each
// selector that has been swept from all classes, this has the set of those that have cached it
// since.
static map_t holders_by_sel;

// Each step of a tree or a set waits on memory, so past this many a sweep of all classes is
// quicker.
static size_t step_limit(void)
{
    return SWEEP_FROM + (packed_class_count + made_classes.count) / SWEEP_SPEEDUP;
}

void invalidate_note_entry(Class cls, SEL sel)
{
    map_t *holders = map_get(&holders_by_sel, (uint64_t)sel);
    if (likely(!holders)) return;
    map_put(holders, (uintptr_t)cls, cls);
    if (holders->count <= step_limit()) return;
    map_clear(holders);
    free(map_remove(&holders_by_sel, (uint64_t)sel));
}

void invalidate_forget_entry(Class cls, SEL sel)
{
    map_t *holders = map_get(&holders_by_sel, (uint64_t)sel);
    if (unlikely(holders)) map_remove(holders, (uintptr_t)cls);
}

static void drop_from_pair(Class cls, SEL sel)
{
    if (!class_is_realized(cls)) return;
    cache_drop(cls, sel);
    cache_drop(cls->isa, sel);
}

static void sweep(SEL sel)
{
    for (uint32_t i = 0; i < image_count; i++)
        for (uint32_t k = 0; k < images[i]->header->classes.count; k++)
            drop_from_pair(image_class_object(images[i], k), sel);
    MAP_EACH (entry, &made_classes)
        drop_from_pair(entry->value, sel);
}

void invalidate_tree(Class top, SEL sel)
{
    assert_locked(runtime_lock);
    map_t *holders = map_get(&holders_by_sel, (uint64_t)sel);
    if (holders) {
        MAP_EACH (entry, holders)
            cache_drop(entry->value, sel);
        map_clear(holders);
        return;
    }
    size_t steps = step_limit();
    CLASS_TREE_EACH (cls, top) {
        cache_drop(cls, sel);
        if (!sel || --steps) continue;
        sweep(sel);
        map_put(&holders_by_sel, (uint64_t)sel, must_calloc(1, sizeof(map_t)));
        return;
    }
}

void _objc_flush_caches(Class cls)
{
    if (cls && !class_realize(cls)) return;
    HOLD(runtime_lock);
    if (!cls) {
        sweep(NULL);
        return;
    }
    invalidate_tree(cls, NULL);
    invalidate_tree(cls->isa, NULL);
}
