#include "runtime/object/thread_state.h"

#include "loader/process/atomic.h"
#include "runtime/object/heap.h"
#include "runtime/object/pool.h"

#include <pthread.h>
#include <stdlib.h>

static const thread_state_t none;
THREAD_LOCAL thread_state_t *thread_state = (thread_state_t *)&none;

// If a later destructor uses objects again, it makes a new state, and this runs again.
static void end_thread(void *state)
{
    pools_end();
    heap_end();
    thread_state = (thread_state_t *)&none;
    free(state);
}

// Not under pthread_once: ThreadSanitizer's hangs in a child that was forked part way through it.
static pthread_key_t state_key(void)
{
    static pthread_key_t key_plus_one;
    pthread_key_t known = LOAD(key_plus_one, ACQUIRE), key;
    if (known) return known - 1;
    if (pthread_key_create(&key, end_thread) != 0) fatal("no pthread key is left");
    if (__atomic_compare_exchange_n(&key_plus_one, &known, key + 1, false, __ATOMIC_ACQ_REL,
                                    __ATOMIC_ACQUIRE))
        return key;
    pthread_key_delete(key);
    return known - 1;
}

thread_state_t *thread_state_own(void)
{
    if (thread_state != &none) return thread_state;
    thread_state = must_calloc(1, sizeof *thread_state);
    if (pthread_setspecific(state_key(), thread_state) != 0) must_have(NULL);
    return thread_state;
}
