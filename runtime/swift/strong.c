// Strong references, and the start of deinit.
#include "runtime/swift/counts.h"
#include "runtime/swift/memory.h"
#include "runtime/swift/plan.h"

static inline HeapObject *retain_times(HeapObject *object, uint32_t count)
{
    while (is_heap_object(object) && !counts_add_strong(counts_of(object), count))
        continue;
    return object;
}

HeapObject *swift_retain(HeapObject *object)
{
    return retain_times(object, 1);
}

HeapObject *swift_retain_n(HeapObject *object, uint32_t count)
{
    return retain_times(object, count);
}

HeapObject *swift_tryRetain(HeapObject *object)
{
    while (is_heap_object(object)) {
        counts_t counts = counts_of(object);
        if (counts.value & COUNTS_DEINITING) return NULL;
        if (counts_add_strong(counts, 1)) break;
    }
    return object;
}

// For an object whose class has no destroy function at hand: the class was made at run time, or
// class_createInstance() made the object before the class's metadata was built.
static SLOW_PATH void destroy_unusual(HeapObject *object)
{
    const ClassMetadata *metadata = objro_swift_class_metadata((Class)object->metadata);
    if (metadata)
        prefix_of(metadata)->destroy(object);
    else
        swift_deallocClassInstance(object, sizeof *object, OBJECT_ALIGN_MASK);
}

static inline void destroy_object(HeapObject *object)
{
    const ClassMetadata *metadata = (const ClassMetadata *)object->metadata;
    bool has_prefix = metadata->kind <= MetadataKindLastEnumerated || is_swift_class(metadata);
    destroy_t *function = likely(has_prefix) ? LOAD(prefix_of(metadata)->destroy, ACQUIRE) : NULL;
    (likely(function) ? function : destroy_unusual)(object);
}

static __attribute__((noinline)) void release_shared(HeapObject *object, uint32_t count)
{
    tsan_release(object);
    for (;;) {
        counts_t counts = counts_of(object);
        if (is_immortal(counts)) return;
        uint64_t extra = counts.value >> COUNTS_STRONG_SHIFT;
        if (count <= extra) {
            if (counts_replace(counts, counts.value - ((uint64_t)count << COUNTS_STRONG_SHIFT)))
                return;
        } else if (count > extra + 1 || counts.value & COUNTS_DEINITING) {
            fatal("the Swift object %p was released more often than it was retained",
                  (void *)object);
        } else if (counts_replace(counts, (uint32_t)counts.value | COUNTS_DEINITING)) {
            break;
        }
    }
    tsan_acquire(object);
    destroy_object(object);
}

// An instance whose deinit would find nothing to release only has to be freed.
static inline bool free_if_bare(HeapObject *object)
{
    const ClassMetadata *metadata = (const ClassMetadata *)object->metadata;
    if (unlikely(metadata->kind <= MetadataKindLastEnumerated || !is_swift_class(metadata) ||
                 LOAD(prefix_of(metadata)->witnesses, ACQUIRE) != &reference_witnesses[true]))
        return false;
    const plan_t *plan = prefix_of(metadata)->plan;
    const intptr_t *words = (const intptr_t *)object;
    // A reference is greater than COUNTS_NEW. Null, a small string and the count word are not.
    if (unlikely(words[plan->first_word] > (intptr_t)COUNTS_NEW)) return false;
    for (uint32_t rest = plan->other_words; unlikely(rest); rest &= rest - 1)
        if (words[__builtin_ctz(rest)] > 0) return false;
    heap_give(object, plan->size_class);
    return true;
}

void swift_release(HeapObject *object)
{
    if (unlikely(!is_heap_object(object))) return;
    // With no other reference of any kind, no other thread can reach the counts.
    if (likely(LOAD(object->refCounts, ACQUIRE) == COUNTS_NEW)) {
        if (likely(free_if_bare(object))) return;
        if (!under_tsan()) {
            STORE(object->refCounts, COUNTS_NEW | COUNTS_DEINITING, RELAXED);
            destroy_object(object);
            return;
        }
    }
    release_shared(object, 1);
}

void swift_release_n(HeapObject *object, uint32_t count)
{
    if (is_heap_object(object)) release_shared(object, count);
}

bool swift_isDeallocating(HeapObject *object)
{
    return is_heap_object(object) && counts_of(object).value & COUNTS_DEINITING;
}

size_t swift_retainCount(HeapObject *object)
{
    if (!is_heap_object(object)) return 0;
    return ((counts_of(object).value & ~COUNTS_SLOW) >> COUNTS_STRONG_SHIFT) + 1;
}

bool swift_isUniquelyReferenced_native(const HeapObject *object)
{
    return is_heap_object(object) && counts_of(object).value < COUNTS_DEINITING;
}

void note_objc_side_data(HeapObject *object)
{
    counts_t counts;
    do
        counts = counts_of(object);
    while (!is_immortal(counts) && !counts_replace(counts, counts.value & ~COUNTS_PURE));
}
