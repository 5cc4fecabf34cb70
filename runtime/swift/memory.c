// Swift's raw memory, from libobjro's heap. No other file defines these calls, so the others reach
// whichever the dynamic linker has bound: a program may replace them.
#include "runtime/swift/memory.h"

static SLOW_PATH void *allocate_slowly(size_t size, size_t alignment, unsigned size_class)
{
    void *memory;
    if (size_class) return must_have(heap_take(size_class));
    if (alignment <= MALLOC_ALIGNMENT) return must_have(malloc(size ? size : 1));
    if (posix_memalign(&memory, alignment, size ? size : 1) != 0)
        fatal("cannot allocate %zu bytes aligned to %zu", size, alignment);
    return memory;
}

// A mask of all ones wraps round to an alignment of 0, and so gets malloc's.
void *swift_slowAlloc(size_t size, size_t alignMask)
{
    unsigned size_class = heap_size_class(size, alignMask + 1);
    void *memory = heap_take_spare(size_class);
    return likely(memory) ? memory : allocate_slowly(size, alignMask + 1, size_class);
}

void swift_slowDealloc(void *memory, size_t size, size_t alignMask)
{
    if (likely(memory)) heap_give(memory, size ? heap_size_class(size, alignMask + 1) : 0);
}

__attribute__((alias("objro_swift_slowAlloc"))) typeof(swift_slowAlloc) own_slow_alloc;
__attribute__((alias("objro_swift_slowDealloc"))) typeof(swift_slowDealloc) own_slow_dealloc;
