// The fork handlers. runtime/support/lock.h explains the gates.
#include "runtime/process/fork.h"

#include "runtime/dispatch/initialize.h"
#include "runtime/object/slot.h"
#include "runtime/object/stripe.h"
#include "runtime/object/sync.h"
#include "runtime/support/memory.h"

#include <pthread.h>

// In the order that they are taken.
static void for_each_lock(void (*act)(lock_t *))
{
    for (size_t i = 0; i < STRIPE_COUNT; i++)
        act(&stripes[i].lock);
    act(&runtime_lock);
    slots_each_lock(act);
#define ACT(name) act(&(name));
    EACH_LAST_LOCK(ACT)
}

static void start_child(void)
{
    if (!gates_end_fork(true)) return; // an earlier handler has called the runtime
    for_each_lock(gate_open_in_child);
    initialize_after_fork();
    stripes_after_fork();
    sync_after_fork();
}

static void prepare_fork(void)
{
    gates_begin_fork(start_child);
    for_each_lock(gate_close);
}

static void resume_parent(void)
{
    for_each_lock(gate_open_in_parent);
    gates_end_fork(false);
}

void fork_start(void)
{
    if (pthread_atfork(prepare_fork, resume_parent, start_child) != 0) out_of_memory();
}
