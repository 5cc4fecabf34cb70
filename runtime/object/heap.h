// Memory for small objects. It is malloc's, and free() may take it. But each thread keeps the
// blocks that it frees as spares, in a list for each size, so that most allocations and frees are a
// few instructions. libobjro-swift shares it, through the exports.
#pragma once

#include "runtime/object/thread_state.h"

#include <stdlib.h>

// A spare is linked through its third word. The first two may be a count word and an isa, and they
// are left alone so that a use of the freed object can still be caught.
enum { SPARE_LINK = 2 };

// A spare block, not zeroed; or null. Size class 0 never has one.
static inline void *heap_take_spare(unsigned size_class)
{
    thread_state_t *thread = thread_state;
    void **block = thread->spares[size_class];
    if (unlikely(!block)) return NULL;
    thread->spares[size_class] = block[SPARE_LINK];
    thread->spare_room += size_class + 1;
    return block;
}

EXPORT void *heap_take_slowly(unsigned size_class) __asm__("objro_heap_take_slowly");

// A block, not zeroed; null if memory has run out.
static inline void *heap_take(unsigned size_class)
{
    void *block = heap_take_spare(size_class);
    return likely(block) ? block : heap_take_slowly(size_class);
}

EXPORT void heap_give_slowly(void *block, unsigned size_class) __asm__("objro_heap_give_slowly");

static inline void heap_give(void *block, unsigned size_class)
{
    thread_state_t *thread = thread_state;
    if (unlikely(!size_class || thread->spare_room <= size_class)) {
        heap_give_slowly(block, size_class);
        return;
    }
    thread->spare_room -= size_class + 1;
    ((void **)block)[SPARE_LINK] = thread->spares[size_class];
    thread->spares[size_class] = block;
}

// Frees this thread's spares.
void heap_free_spares(void);
