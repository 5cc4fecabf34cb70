// Limits the spare blocks that a thread keeps, since an idle thread keeps them for ever.
#include "runtime/object/heap.h"

#include <sys/single_threaded.h>

// Of all sizes together, in units of 16 bytes. A process's only thread may keep enough for the pool
// of a long task. If it goes on to need the blocks that it had no room for, it may keep those too.
enum {
    SHARED_ROOM = (64 << 10) / 16,
    ONLY_THREADS_ROOM = (256 << 10) / 16,
    MOST_EARNED_ROOM = (4 << 20) / 16,
};

static size_t room_freed, room_earned; // of the only thread

void *heap_take_slowly(unsigned size_class)
{
    if (__libc_single_threaded && room_freed > size_class && room_earned < MOST_EARNED_ROOM) {
        room_freed -= size_class + 1;
        room_earned += size_class + 1;
        thread_state_own()->spare_room += size_class + 1;
    }
    return malloc(heap_block_size(size_class));
}

// A full thread starts again from nothing, so that sizes it no longer uses do not keep the room.
void heap_give_slowly(void *block, unsigned size_class)
{
    if (!size_class) {
        free(block);
        return;
    }
    thread_state_t *thread = thread_state_own();
    size_t room_before = thread->spare_room;
    heap_free_spares();
    if (__libc_single_threaded) room_freed += thread->spare_room - room_before;
    thread->spare_room = __libc_single_threaded ? ONLY_THREADS_ROOM + room_earned : SHARED_ROOM;
    heap_give(block, size_class);
}

void heap_free_spares(void)
{
    for (unsigned size_class = 1; size_class < SIZE_CLASS_COUNT; size_class++)
        for (void *block; (block = heap_take_spare(size_class));)
            free(block);
}
