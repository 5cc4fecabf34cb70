// Locks shared out by address, for weak references, associations and atomic properties.
//
// A thread that finds an object under a stripe must retain it before another thread can free it.
// But no lock may be held over a user's -retain. So the thread pins the object, unlocks, and then
// sends -retain. A thread that would release a pinned object leaves that to the pin's owner; one
// that would free it waits.
#pragma once

#include "runtime/object/count.h"
#include "runtime/support/map.h"

#ifndef STRIPE_COUNT
#define STRIPE_COUNT 64
#endif

typedef struct pin pin_t;

typedef struct {
    _Alignas(64) lock_t lock;
    map_t side_data;    // by object
    map_t weak_handles; // objects, by handle; see weak.c
    pin_t *pins;
} stripe_t;

HIDDEN extern stripe_t stripes[STRIPE_COUNT];

static inline size_t stripe_index(const void *address)
{
    return (spread((uintptr_t)address) >> 58) % STRIPE_COUNT;
}

static inline stripe_t *stripe_lock(const void *address)
{
    stripe_t *stripe = &stripes[stripe_index(address)];
    lock_acquire(&stripe->lock);
    return stripe;
}

// The two may be the same.
static inline void stripes_lock(stripe_t *first, stripe_t *second)
{
    lock_acquire(first < second ? &first->lock : &second->lock);
    if (first != second) lock_acquire(first < second ? &second->lock : &first->lock);
}

static inline void stripes_unlock(stripe_t *first, stripe_t *second)
{
    lock_release(&first->lock);
    if (first != second) lock_release(&second->lock);
}

// Drops the pins that this thread left by longjmp.
void stripes_end_thread(void);

// In the child of a fork, while it has one thread.
void stripes_after_fork(void);

// The rest need the stripe's lock.

// Unlocks, and returns retain(object, context), which runs with the object pinned. A null function
// means objc_retain.
typedef id pinned_retain_t(id object, void *context);
id stripe_unlock_and_call(stripe_t *stripe, id object, pinned_retain_t *retain, void *context);

// The same, but with no pin or call if the object is alive and its class has the FAST_ flag.
static inline id stripe_unlock_and_retain(stripe_t *stripe, id object, uint8_t fast,
                                          pinned_retain_t *retain, void *context)
{
    if (is_in_memory(object)) {
        count_t count = count_if_fast(object, fast);
        if (unlikely(!count.word || !count_add_one(count)))
            return stripe_unlock_and_call(stripe, object, retain, context);
    }
    lock_release(&stripe->lock);
    return object;
}

// Takes a reference that the stripe guarded. Returns it for the caller to release once unlocked,
// or nil if a pin's owner will.
id stripe_take_reference_slowly(stripe_t *stripe, id object);
static inline id stripe_take_reference(stripe_t *stripe, id object)
{
    return likely(!stripe->pins) ? object : stripe_take_reference_slowly(stripe, object);
}

// Returns, locked again, once no other thread has the object pinned.
void stripe_wait_for_pins(stripe_t *stripe, id object);
