// Limits the spare blocks that a thread keeps, since an idle thread keeps them for ever.
#include "runtime/object/heap.h"

#include <sys/single_threaded.h>

// Of all sizes together. A process's only thread may keep enough for the pool of a long task.
enum { SPARE_BYTES = 64 << 10, ONLY_THREADS_SPARE_BYTES = 256 << 10 };

// A full thread starts again from nothing, so that sizes it no longer uses do not keep the room.
void heap_give_slowly(void *block, unsigned size_class)
{
    if (!size_class) {
        free(block);
        return;
    }
    thread_state_t *thread = thread_state_own();
    heap_free_spares();
    thread->spare_room = (__libc_single_threaded ? ONLY_THREADS_SPARE_BYTES : SPARE_BYTES) / 16;
    heap_give(block, size_class);
}

void heap_free_spares(void)
{
    for (unsigned size_class = 1; size_class < SIZE_CLASS_COUNT; size_class++)
        for (void *block; (block = heap_take_spare(size_class));)
            free(block);
}
