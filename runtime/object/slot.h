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

#include "runtime/support/lock.h"
#include "runtime/support/size_class.h"

// Up to 64 free slots of one size, from one page.
typedef struct {
    uint64_t free; // a bit for each slot
    char *first;
} slot_run_t;

enum { FREED_SLOT_ROOM = 32 };

typedef struct {
    size_t freed_room; // `freed` fills from its end
    void *freed[FREED_SLOT_ROOM];
    slot_run_t runs[SLOT_SIZE_COUNT];
} slot_store_t;

// Never null. Until a thread has made enough objects to earn its own, it is a constant with no
// slots and no room.
HIDDEN extern THREAD_LOCAL slot_store_t *slot_store;

static inline void *slot_from_run(slot_run_t *run, unsigned size_class)
{
    uint64_t free = run->free;
    if (unlikely(!free)) return NULL;
    run->free = free & (free - 1);
    char *slot = run->first + (unsigned)__builtin_ctzl(free) * slot_size(size_class);
    if (!slot) __builtin_unreachable();
    return slot;
}

// A slot from this thread's run, not zeroed; or null if the run is used up.
static inline void *slot_take_spare(unsigned size_class)
{
    return slot_from_run(&slot_store->runs[size_class - SIZE_CLASS_COUNT], size_class);
}

// A slot from a page, once that has failed. Null if memory has run out.
void *slot_take_slowly(unsigned size_class);

void slot_give_slowly(void *slot);

static inline void slot_give(void *slot)
{
    slot_store_t *store = slot_store;
    if (likely(store->freed_room))
        store->freed[--store->freed_room] = slot;
    else
        slot_give_slowly(slot);
}

size_t size_of_slot(const void *slot);

// Gives back the free slots that this thread holds.
void slots_end_thread(void);

// For the fork handlers.
void slots_each_lock(void (*act)(lock_t *));
