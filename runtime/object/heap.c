#include "runtime/object/heap.h"

#include <malloc.h>

enum { SPARE_BYTES = 64 << 10 }; // of each size, in each thread

bool heap_keeps_spares;

// Sanitizers and valgrind give exactly what was asked for; an ordinary malloc rounds up.
void heap_start(void)
{
    void *probe = must_have(malloc(1));
    heap_keeps_spares = malloc_usable_size(probe) > 1;
    free(probe);
}

static SLOW_PATH void start_list(uintptr_t *block, unsigned size_class)
{
    block[1] = 0;
    thread_state_own()->spares[size_class] =
        (struct spare_list){block, SPARE_BYTES / heap_block_size(size_class)};
}

// Size class 0 never has room.
void heap_give_slowly(void *block, unsigned size_class)
{
    if (likely(!size_class || thread_state->spares[size_class].first))
        free(block);
    else
        start_list(block, size_class);
}

void heap_end(void)
{
    for (unsigned size_class = 1; size_class < SIZE_CLASS_COUNT; size_class++)
        for (void *block; (block = heap_take_spare(size_class));)
            free(block);
}
