// Locks shared out by address, for weak references, associations and atomic properties.
//
// No lock may be held over a user's -retain. So a thread that finds an object under a stripe pins
// it and unlocks. A thread that would release a pinned object leaves that to the pin's owner; one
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
    map_t side_data; // by object
    pin_t *pins;
    uint64_t association_changes; // how many there have been; read without the lock
} stripe_t;

extern stripe_t stripes[STRIPE_COUNT];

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

// The rest need the stripe's lock.

// Unlocks, and returns retain(object), which runs with the object pinned.
id stripe_unlock_and_call(stripe_t *stripe, id object, id (*retain)(id));

// The same, with no pin or call if the object's class has `fast`. Gives nil for a dying one.
static inline id stripe_unlock_and_retain(stripe_t *stripe, id object, uint8_t fast,
                                          id (*retain)(id))
{
    if (is_in_memory(object)) {
        if (unlikely(!isa_is_fast(isa_load(object), fast)))
            return stripe_unlock_and_call(stripe, object, retain);
        if (unlikely(!count_try_retain(object))) object = nil;
    }
    lock_release(&stripe->lock);
    return object;
}

// Takes a reference that the stripe guarded. Returns it for the caller to release once unlocked,
// or nil if a pin's owner will.
id stripe_settle_slowly(stripe_t *stripe, id object);
static inline id stripe_settle(stripe_t *stripe, id object)
{
    return likely(!stripe->pins) ? object : stripe_settle_slowly(stripe, object);
}

// Returns, locked again, once no other thread has the object pinned.
void stripe_wait_for_pins(stripe_t *stripe, id object);

void stripes_after_fork(void);
