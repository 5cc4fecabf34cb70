#include "runtime/object/thread_state.h"

#include "runtime/object/heap.h"
#include "runtime/object/pool.h"

#include <pthread.h>
#include <stdlib.h>

static const thread_state_t none;
THREAD_LOCAL thread_state_t *thread_state = (thread_state_t *)&none;

static pthread_key_t key;

// If a later destructor uses objects again, it makes a new state, and this runs again.
static void end_thread(void *state)
{
    pools_end();
    heap_end();
    thread_state = (thread_state_t *)&none;
    free(state);
}

static void create_key(void)
{
    if (pthread_key_create(&key, end_thread) != 0) fatal("no pthread key is left");
}

thread_state_t *thread_state_own(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (thread_state != &none) return thread_state;
    pthread_once(&once, create_key);
    thread_state = must_calloc(1, sizeof *thread_state);
    if (pthread_setspecific(key, thread_state) != 0) must_have(NULL);
    return thread_state;
}
