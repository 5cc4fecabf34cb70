#include "runtime/process/fork.h"

#include "runtime/class/initialize.h"
#include "runtime/object/stripe.h"
#include "runtime/object/sync.h"

#include <pthread.h>

// In the order that they are taken.
static void each_lock(void (*act)(lock_t *))
{
    for (size_t i = 0; i < STRIPE_COUNT; i++)
        act(&stripes[i].lock);
#define ACT(name) act(&(name));
    EACH_LOCK(ACT)
}

static void take_all(void)
{
    each_lock(lock_acquire);
}

static void release_all(void)
{
    each_lock(lock_release);
}

static void reset(lock_t *lock)
{
    lock->waiters = 0;
    lock_release(lock);
}

static void start_child(void)
{
    initialize_after_fork();
    stripes_after_fork();
    sync_after_fork();
    each_lock(reset);
}

void fork_start(void)
{
    if (pthread_atfork(take_all, release_all, start_child) != 0) must_have(NULL);
}
