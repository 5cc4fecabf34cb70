// Allocates and frees objects, and counts the unowned references that keep their memory.
#include "runtime/swift/counts.h"
#include "runtime/swift/memory.h"
#include "runtime/swift/metadata.h"

size_t direct_size_limit;

void find_direct_size_limit(void)
{
    void *volatile bound[] = {swift_slowAlloc, swift_slowDealloc};
    if (heap_keeps_spares && bound[0] == own_slow_alloc && bound[1] == own_slow_dealloc)
        STORE(direct_size_limit, heap_block_size(SIZE_CLASS_COUNT - 1), RELAXED);
}

static inline HeapObject *with_header(HeapObject *object, const HeapMetadata *metadata)
{
    *object = (HeapObject){metadata, COUNTS_NEW};
    return object;
}

static __attribute__((noinline)) HeapObject *allocate_slowly(const HeapMetadata *metadata,
                                                             size_t size, size_t mask)
{
    if (!LOAD(direct_size_limit, RELAXED)) find_direct_size_limit();
    return with_header(swift_slowAlloc(size, mask), metadata);
}

HeapObject *swift_allocObject(const HeapMetadata *metadata, size_t size, size_t alignMask)
{
    void *spare = is_direct(size, alignMask) ? heap_take_spare(direct_size_class(size)) : NULL;
    return likely(spare) ? with_header(spare, metadata)
                         : allocate_slowly(metadata, size, alignMask);
}

// class_createInstance() leaves the counts zeroed, without the 1 that strong references share.
static uint64_t unowned_part(counts_t counts)
{
    return (counts.value & COUNTS_UNOWNED_MASK) ?: COUNTS_UNOWNED_ONE;
}

static bool replace_unowned(counts_t counts, uint64_t part)
{
    return counts_replace(counts, (counts.value & ~COUNTS_UNOWNED_MASK) | part);
}

static void drop_unowned(HeapObject *object, size_t size, size_t mask)
{
    tsan_release(object);
    counts_t counts;
    do {
        counts = counts_of(object);
        if (is_immortal(counts)) return;
    } while (!replace_unowned(counts, unowned_part(counts) - COUNTS_UNOWNED_ONE));
    if (unowned_part(counts) > COUNTS_UNOWNED_ONE) return;

    tsan_acquire(object);
    side_table_t *table = side_table_of(object);
    // An object that is not pure may come from class_createInstance(), whose block is too small for
    // the heap's size class. A size of 0 keeps it out of the free lists.
    swift_slowDealloc(object, counts.value & COUNTS_PURE ? size : 0, mask);
    side_table_release(table);
}

static inline void free_or_drop_unowned(HeapObject *object, size_t size, size_t mask)
{
    if (!LOAD(direct_size_limit, RELAXED)) tsan_acquire(object);
    if (likely(LOAD(object->refCounts, ACQUIRE) == (COUNTS_NEW | COUNTS_DEINITING)))
        free_object(object, size, mask);
    else
        drop_unowned(object, size, mask);
}

void swift_deallocObject(HeapObject *object, size_t size, size_t alignMask)
{
    free_or_drop_unowned(object, size, alignMask);
}

static __attribute__((noinline)) void deallocate_shared(HeapObject *object, size_t size,
                                                        size_t mask)
{
    if (!(counts_of(object).value & COUNTS_PURE)) objc_destructInstance((id)object);
    if (counts_of(object).value >> COUNTS_STRONG_SHIFT)
        fatal("a strong reference to the Swift object %p outlived its deinit", (void *)object);
    free_or_drop_unowned(object, size, mask);
}

void swift_deallocClassInstance(HeapObject *object, size_t size, size_t alignMask)
{
    if (likely(LOAD(object->refCounts, ACQUIRE) == (COUNTS_NEW | COUNTS_DEINITING)))
        free_or_drop_unowned(object, size, alignMask);
    else
        deallocate_shared(object, size, alignMask);
}

HeapObject *swift_unownedRetain(HeapObject *object)
{
    while (is_heap_object(object)) {
        counts_t counts = counts_of(object);
        if (is_immortal(counts)) break;
        if (unowned_part(counts) == COUNTS_UNOWNED_MASK)
            fatal("a Swift object has more than 2^31 unowned references");
        if (replace_unowned(counts, unowned_part(counts) + COUNTS_UNOWNED_ONE)) break;
    }
    return object;
}

void swift_unownedRelease(HeapObject *object)
{
    if (!is_heap_object(object)) return;
    const ClassMetadata *metadata = (const ClassMetadata *)object->metadata;
    // The size is needed only by the release that frees the memory, which comes after deinit.
    // Before
    // then the class's metadata may not be built.
    if (swift_isDeallocating(object) && metadata->kind > MetadataKindLastEnumerated &&
        is_swift_class(metadata))
        drop_unowned(object, metadata->instanceSize, metadata->instanceAlignMask);
    else
        drop_unowned(object, 0, OBJECT_ALIGN_MASK);
}

size_t swift_unownedRetainCount(HeapObject *object)
{
    return is_heap_object(object) ? unowned_part(counts_of(object)) / COUNTS_UNOWNED_ONE : 0;
}

static _Noreturn void abort_for_dead_object(HeapObject *object)
{
    fatal("an unowned reference was read, but its object %p was already deallocated",
          (void *)object);
}

HeapObject *swift_unownedRetainStrong(HeapObject *object)
{
    if (swift_tryRetain(object) != object) abort_for_dead_object(object);
    return object;
}

void swift_unownedCheck(HeapObject *object)
{
    if (swift_isDeallocating(object)) abort_for_dead_object(object);
}

void swift_unownedInit(UnownedReference *reference, HeapObject *object)
{
    reference->value = swift_unownedRetain(object);
}

void swift_unownedAssign(UnownedReference *reference, HeapObject *object)
{
    HeapObject *old = reference->value;
    swift_unownedInit(reference, object);
    swift_unownedRelease(old);
}

HeapObject *swift_unownedLoadStrong(UnownedReference *reference)
{
    return swift_unownedRetainStrong(reference->value);
}

void swift_unownedDestroy(UnownedReference *reference)
{
    swift_unownedAssign(reference, NULL);
}
