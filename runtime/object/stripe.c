#include "runtime/object/stripe.h"

#include "runtime/support/thread.h"

#include <objro/spi.h>
#include <sched.h>

// On its owner's stack.
struct pin {
    id object;
    stripe_t *stripe;
    uintptr_t thread;
    size_t releases_owed;
    pin_t *next;
};

stripe_t stripes[STRIPE_COUNT];

static pin_t *pin_on(const stripe_t *stripe, id object, uintptr_t except_thread)
{
    pin_t *pin = stripe->pins;
    while (pin && (pin->object != object || pin->thread == except_thread))
        pin = pin->next;
    return pin;
}

static void unpin(pin_t *pin)
{
    stripe_t *stripe = pin->stripe;
    lock_acquire(&stripe->lock);
    pin_t **link = &stripe->pins;
    while (*link != pin)
        link = &(*link)->next;
    *link = pin->next;
    pin_t *heir = pin_on(stripe, pin->object, 0);
    if (heir) heir->releases_owed += pin->releases_owed;
    lock_release(&stripe->lock);
    for (size_t i = 0; !heir && i < pin->releases_owed; i++)
        objc_release(pin->object);
}

id stripe_unlock_and_call(stripe_t *stripe, id object, id (*retain)(id))
{
    __attribute__((cleanup(unpin))) pin_t pin = {object, stripe, thread_id(), 0, stripe->pins};
    stripe->pins = &pin;
    lock_release(&stripe->lock);
    return retain(object);
}

id stripe_settle_slowly(stripe_t *stripe, id object)
{
    pin_t *pin = pin_on(stripe, object, 0);
    if (!pin) return object;
    pin->releases_owed++;
    return nil;
}

void stripe_wait_for_pins(stripe_t *stripe, id object)
{
    while (pin_on(stripe, object, thread_id())) {
        lock_release(&stripe->lock);
        sched_yield();
        lock_acquire(&stripe->lock);
    }
}

void stripes_after_fork(void)
{
    for (size_t i = 0; i < STRIPE_COUNT; i++) {
        for (pin_t **link = &stripes[i].pins; *link;) {
            if ((*link)->thread == thread_id())
                link = &(*link)->next;
            else
                *link = (*link)->next;
        }
    }
}
