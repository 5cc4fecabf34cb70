// Memory for the objects that have a prefix. No program may free() one of those, so they need not
// come from malloc. Each takes a slot in a page whose slots are all of one size.
//
// A page has a bit for each free slot, so nothing is written in one, and a use of the freed object
// can be caught. A thread takes a run of those bits at a time, and makes objects in the order of
// their addresses. It gathers the slots that it frees, and gives them to their pages together. So
// most allocations and frees are a few instructions, with no lock. No thread owns a page: any may
// free an object, and an idle one holds only its runs.
//
// A slot starts one word short of a multiple of 16, so the object after the prefix is aligned.
#pragma once

#include "runtime/object/thread_state.h"
#include "runtime/support/lock.h"

// A slot from this thread's run, not zeroed; or null if the run is used up.
static inline void *slot_take_spare(unsigned size_class)
{
    slot_run_t *run = &thread_state->runs[size_class - SIZE_CLASS_COUNT];
    uint64_t free = run->free;
    if (unlikely(!free)) return NULL;
    run->free = free & (free - 1);
    return run->first + (unsigned)__builtin_ctzl(free) * slot_size(size_class);
}

// The same from a new run if need be. Null if memory has run out.
void *slot_take(unsigned size_class);

void slot_give_slowly(void *slot);

static inline void slot_give(void *slot)
{
    thread_state_t *thread = thread_state;
    if (likely(thread->freed_room))
        thread->freed[--thread->freed_room] = slot;
    else
        slot_give_slowly(slot);
}

size_t size_of_slot(const void *slot);

// Gives back the free slots that this thread holds.
void slots_end_thread(void);

// For the fork handlers.
void slots_each_lock(void (*act)(lock_t *));
