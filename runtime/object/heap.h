// Memory for small objects. It is malloc's, and free() may take it; but each thread keeps a bounded
// list of spare blocks of each size, so that most allocations and frees are a few instructions.
// libobjro-swift shares it, through the exports.
#pragma once

#include "runtime/object/thread_state.h"
#include "runtime/support/fatal.h"

#include <stdbool.h>
#include <stdlib.h>

// False under a memory checker, which must see each object come and go.
EXPORT extern bool heap_keeps_spares __asm__("objro_heap_keeps_spares");
void heap_start(void);

// glibc's chunks hold 8 bytes more than a multiple of 16.
static inline size_t heap_block_size(unsigned size_class)
{
    return (size_t)size_class * 16 + 8;
}

// 0 if the heap does not serve such objects.
static inline unsigned heap_size_class(size_t size, size_t alignment)
{
    if (!heap_keeps_spares || alignment > 16 || size > heap_block_size(SIZE_CLASS_COUNT - 1))
        return 0;
    return size <= heap_block_size(1) ? 1 : (size + 7) / 16;
}

// A spare block, not zeroed; or null.
static inline void *heap_take_spare(unsigned size_class)
{
    struct spare_list *list = &thread_state->spares[size_class];
    uintptr_t *block = list->first;
    if (unlikely(!block)) return NULL;
    list->first = (uintptr_t *)block[1];
    list->room++;
    return block;
}

// A block, not zeroed; null if memory has run out.
static inline void *heap_take(unsigned size_class)
{
    void *block = heap_take_spare(size_class);
    return likely(block) ? block : malloc(heap_block_size(size_class));
}

EXPORT void heap_give_slowly(void *block, unsigned size_class) __asm__("objro_heap_give_slowly");

// Leaves the first word alone, so that a release of a freed object is still caught.
static inline void heap_give(void *block, unsigned size_class)
{
    struct spare_list *list = &thread_state->spares[size_class];
    if (unlikely(!list->room)) {
        heap_give_slowly(block, size_class);
        return;
    }
    list->room--;
    ((uintptr_t *)block)[1] = (uintptr_t)list->first;
    list->first = block;
}

// Frees this thread's spares.
void heap_end(void);
