#include "runtime/support/lock.h"

#include "runtime/support/backoff.h"

#include <errno.h>
#include <linux/futex.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#define DEFINE_LOCK(name) lock_t name;
EACH_LOCK(DEFINE_LOCK)

static void futex(uint32_t *word, int operation, uint32_t value, const struct timespec *limit)
{
    int saved = errno; // a message send must leave it alone
    syscall(SYS_futex, word, operation, value, limit);
    errno = saved;
}

void futex_wait(uint32_t *word, uint32_t value, unsigned round)
{
    struct timespec limit = {.tv_sec = round > 0, .tv_nsec = 1000000};
    futex(word, FUTEX_WAIT_PRIVATE, value, &limit);
}

void futex_wake(uint32_t *word, int count)
{
    futex(word, FUTEX_WAKE_PRIVATE, count, NULL);
}

void *lock_wake(lock_t *lock, void *result)
{
    futex_wake(&lock->held, 1);
    return result;
}

void lock_wait(lock_t *lock)
{
    // Holders are brief.
    for (unsigned delay = 16; delay <= 8192; delay *= 2) {
        back_off(delay);
        if (!LOAD(lock->held, RELAXED) && lock_try(lock)) return;
    }
    __atomic_fetch_add(&lock->waiters, 1, __ATOMIC_SEQ_CST);
    for (unsigned round = 0; !lock_try(lock); round++)
        futex_wait(&lock->held, 1, round);
    __atomic_fetch_sub(&lock->waiters, 1, __ATOMIC_RELAXED);
}
