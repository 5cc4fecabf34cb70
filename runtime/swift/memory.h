// The memory of heap objects.
#pragma once

#include "runtime/object/heap.h"
#include "runtime/support/lock.h"
#include "runtime/support/memory.h"

#include <objro/swift.h>

// This library's definitions, whatever the program has put in their place.
__attribute__((visibility("hidden"))) typeof(swift_slowAlloc) own_slow_alloc;
__attribute__((visibility("hidden"))) typeof(swift_slowDealloc) own_slow_dealloc;

// Up to this size, the fast paths do the work of swift_slowAlloc and swift_slowDealloc in line. It
// is 0 if the program has replaced either, or if the heap keeps no spares.
extern __attribute__((visibility("hidden"))) size_t direct_size_limit;
// Sets it, on first use: a constructor might run after objects had been made.
void find_direct_size_limit(void);

static inline bool is_direct(size_t size, size_t mask)
{
    return likely(size <= LOAD(direct_size_limit, RELAXED) && mask < MALLOC_ALIGNMENT);
}

// What heap_size_class() gives for such an object, which is at least its header.
static inline unsigned direct_size_class(size_t size)
{
    return (size + 7) / 16;
}

static inline void free_object(HeapObject *object, size_t size, size_t mask)
{
    if (is_direct(size, mask))
        heap_give(object, direct_size_class(size));
    else
        swift_slowDealloc(object, size, mask);
}
