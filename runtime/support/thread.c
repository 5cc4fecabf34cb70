// The pthread key whose destructor cleans up after a thread.
#include "runtime/support/thread.h"

#include "loader/process/atomic.h"
#include "runtime/support/memory.h"

#include <pthread.h>
#include <stdbool.h>

// The key's value. Destructors run in rounds, and those of the program's own keys may still use
// the thread's autorelease pools. So ours lets the first round pass.
static const char wait_a_round, clean_up;

static pthread_key_t exit_key(void);

static void on_thread_exit(void *step)
{
    if (step == &wait_a_round && pthread_setspecific(exit_key(), &clean_up) == 0) return;
    thread_will_exit();
}

// Not under pthread_once: ThreadSanitizer's hangs in a child that was forked part way through it.
static pthread_key_t exit_key(void)
{
    static pthread_key_t key_plus_one;
    pthread_key_t known = LOAD(key_plus_one, ACQUIRE), key;
    if (known) return known - 1;
    if (pthread_key_create(&key, on_thread_exit) != 0) fatal("no pthread key is left");
    if (__atomic_compare_exchange_n(&key_plus_one, &known, key + 1, false, __ATOMIC_ACQ_REL,
                                    __ATOMIC_ACQUIRE))
        return key;
    pthread_key_delete(key);
    return known - 1;
}

void thread_watch_exit(void)
{
    pthread_key_t key = exit_key();
    if (!pthread_getspecific(key) && pthread_setspecific(key, &wait_a_round) != 0) out_of_memory();
}
