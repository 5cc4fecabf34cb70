// What each thread keeps for its objects: spare memory and autorelease pools.
#pragma once

#include "runtime/support/size_class.h"
#include "runtime/support/thread.h"

#include <objc/objc.h>

typedef struct {
    void **spares[SIZE_CLASS_COUNT];
    size_t spare_room; // for how many more, in units of 16 bytes

    id *pool_top, *pool_limit, *pool_base;
    uint32_t serial; // tells it from other threads, those that have ended too
    uint32_t pools_pushed;

    // Where the last function to return an autoreleased object returned to, and pool_top then.
    uintptr_t hand_off_site;
    id *hand_off_top;

    uint32_t slow_slot_calls; // see slot.c
} thread_state_t;

// Never null. Until thread_state_own it is a constant with no room for anything, which sends each
// fast path to its slow one.
EXPORT extern THREAD_LOCAL thread_state_t *thread_state __asm__("objro_thread_state");

thread_state_t *thread_state_own(void);

// Drains the thread's pools and frees its state. If it uses objects again, it gets a new one.
void thread_state_end(void);
