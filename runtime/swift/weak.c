// Weak references, and the side tables that they point at.
#include "runtime/swift/counts.h"

#include <stdlib.h>

static side_table_t *side_table_retain(side_table_t *table)
{
    if (table && __atomic_add_fetch(&table->weak, 1, __ATOMIC_RELAXED) == 0)
        fatal("a Swift object has more than 2^32 weak references");
    return table;
}

void side_table_release(side_table_t *table)
{
    if (!table) return;
    tsan_release(table);
    if (__atomic_sub_fetch(&table->weak, 1, __ATOMIC_ACQ_REL)) return;
    tsan_acquire(table);
    free(table);
}

// Returns the object's table, retained; or null if deinit has begun.
static side_table_t *table_for(HeapObject *object)
{
    if (!is_heap_object(object)) return NULL;
    side_table_t *fresh = NULL;
    for (;;) {
        counts_t counts = counts_at(&object->refCounts);
        side_table_t *table = side_table_in(counts.value);
        if ((table ? LOAD(table->counts, RELAXED) : counts.value) & COUNTS_DEINITING) {
            table = NULL;
        } else if (!table) {
            if (!fresh) fresh = must_calloc(1, sizeof *fresh);
            // An immortal object has no room to point at a table, so each reference has its own.
            *fresh = (side_table_t){object, counts.value, is_immortal(counts) ? 1 : 2};
            tsan_release(fresh);
            if (is_immortal(counts) ||
                counts_replace(counts, (uintptr_t)fresh >> 3 | COUNTS_SIDE_TABLE))
                return fresh;
            continue;
        }
        free(fresh);
        return side_table_retain(table);
    }
}

static WeakReference *replace_table(WeakReference *reference, side_table_t *table)
{
    side_table_t *old = reference->table;
    reference->table = table;
    side_table_release(old);
    return reference;
}

static side_table_t *take_table(WeakReference *reference)
{
    side_table_t *table = reference->table;
    reference->table = NULL;
    return table;
}

WeakReference *swift_weakInit(WeakReference *reference, HeapObject *object)
{
    reference->table = table_for(object);
    return reference;
}

WeakReference *swift_weakAssign(WeakReference *reference, HeapObject *object)
{
    return replace_table(reference, table_for(object));
}

// Only the table is read, since the object's memory may be gone.
HeapObject *swift_weakLoadStrong(WeakReference *reference)
{
    for (side_table_t *table = reference->table; table;) {
        counts_t counts = counts_at(&table->counts);
        if (counts.value & COUNTS_DEINITING) break;
        if (counts_add_strong(counts, 1)) return table->object;
    }
    return NULL;
}

HeapObject *swift_weakTakeStrong(WeakReference *reference)
{
    HeapObject *object = swift_weakLoadStrong(reference);
    replace_table(reference, NULL);
    return object;
}

WeakReference *swift_weakCopyInit(WeakReference *to, WeakReference *from)
{
    to->table = side_table_retain(from->table);
    return to;
}

WeakReference *swift_weakTakeInit(WeakReference *to, WeakReference *from)
{
    to->table = take_table(from);
    return to;
}

WeakReference *swift_weakCopyAssign(WeakReference *to, WeakReference *from)
{
    return replace_table(to, side_table_retain(from->table));
}

WeakReference *swift_weakTakeAssign(WeakReference *to, WeakReference *from)
{
    return replace_table(to, take_table(from));
}

void swift_weakDestroy(WeakReference *reference)
{
    replace_table(reference, NULL);
}

size_t swift_weakRetainCount(HeapObject *object)
{
    if (!is_heap_object(object)) return 0;
    side_table_t *table = side_table_of(object);
    return table ? LOAD(table->weak, RELAXED) : 1;
}
