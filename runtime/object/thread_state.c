// Makes a thread's state on first need, and frees it when the thread ends.
#include "runtime/object/thread_state.h"

#include "runtime/object/heap.h"
#include "runtime/object/pool.h"
#include "runtime/object/slot.h"
#include "runtime/support/memory.h"

static const thread_state_t none;
THREAD_LOCAL thread_state_t *thread_state = (thread_state_t *)&none;

thread_state_t *thread_state_own(void)
{
    if (likely(thread_state != &none)) return thread_state;
    thread_state = must_calloc(1, sizeof *thread_state);
    static uint32_t serial;
    thread_state->serial = __atomic_fetch_add(&serial, 1, __ATOMIC_RELAXED);
    thread_watch_exit();
    return thread_state;
}

void thread_state_end(void)
{
    if (thread_state == &none) return;
    pools_end();
    heap_free_spares();
    slots_end_thread();
    free(thread_state);
    thread_state = (thread_state_t *)&none;
}
