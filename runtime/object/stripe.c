// Pins: the objects that threads are retaining outside their stripes' locks. See stripe.h.
#include "runtime/object/stripe.h"

#include "runtime/object/heap.h"
#include "runtime/support/memory.h"

#include <objro/spi.h>
#include <sched.h>

// It is on the heap, since the user's -retain may leave by longjmp.
struct pin {
    id object;
    stripe_t *stripe;
    uintptr_t thread;
    size_t releases_owed;
    pin_t *next;
};

stripe_t stripes[STRIPE_COUNT];

static unsigned pin_size_class(void)
{
    return heap_size_class(sizeof(pin_t), _Alignof(pin_t));
}

static pin_t *pin_on(const stripe_t *stripe, id object, uintptr_t except_thread)
{
    pin_t *pin = stripe->pins;
    while (pin && (pin->object != object || pin->thread == except_thread))
        pin = pin->next;
    return pin;
}

static void unpin(pin_t *const *own)
{
    stripe_t *stripe = (*own)->stripe;
    lock_acquire(&stripe->lock);
    pin_t **link = &stripe->pins, pin = **own;
    while (*link != *own)
        link = &(*link)->next;
    STORE(*link, pin.next, RELAXED);
    pin_t *heir = pin_on(stripe, pin.object, 0);
    if (heir) heir->releases_owed += pin.releases_owed;
    lock_release(&stripe->lock);
    heap_give(*own, pin_size_class());
    for (size_t i = 0; !heir && i < pin.releases_owed; i++)
        objc_release(pin.object);
}

id stripe_unlock_and_call(stripe_t *stripe, id object, pinned_retain_t *retain, void *context)
{
    thread_state_own(); // so that the thread's end is watched for
    __attribute__((cleanup(unpin))) pin_t *const pin =
        heap_take_spare(pin_size_class()) ?: must_have(malloc(sizeof *pin));
    *pin = (pin_t){object, stripe, thread_id(), 0, stripe->pins};
    STORE(stripe->pins, pin, RELAXED);
    lock_release(&stripe->lock);
    return retain ? retain(object, context) : objc_retain(object);
}

id stripe_take_reference_slowly(stripe_t *stripe, id object)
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

static pin_t *own_pin_in(stripe_t *stripe)
{
    HOLD(stripe->lock);
    pin_t *pin = stripe->pins;
    while (pin && pin->thread != thread_id())
        pin = pin->next;
    return pin;
}

void stripes_end_thread(void)
{
    for (stripe_t *stripe = stripes; stripe < stripes + STRIPE_COUNT; stripe++)
        for (pin_t *pin; LOAD(stripe->pins, RELAXED) && (pin = own_pin_in(stripe));)
            unpin(&pin);
}

void stripes_after_fork(void)
{
    for (stripe_t *stripe = stripes; stripe < stripes + STRIPE_COUNT; stripe++) {
        for (pin_t **link = &stripe->pins, *pin; (pin = *link);) {
            if (pin->thread == thread_id()) {
                link = &pin->next;
            } else {
                *link = pin->next;
                free(pin);
            }
        }
    }
}
