// The futex and membarrier system calls, and sleeping built on the two.
#include "runtime/support/futex.h"

#include <errno.h>
#include <linux/futex.h>
#include <linux/membarrier.h>
#include <sys/single_threaded.h>
#include <sys/syscall.h>
#include <unistd.h>

// Returns the error, or 0. A message send must leave errno as it found it.
static int call_kernel(long number, uintptr_t first, int second, uint32_t third, const void *fourth)
{
    int saved = errno, error = syscall(number, first, second, third, fourth) < 0 ? errno : 0;
    errno = saved;
    return error;
}

bool futex_wait(uint32_t *word, uint32_t value, const struct timespec *limit)
{
    return call_kernel(SYS_futex, (uintptr_t)word, FUTEX_WAIT_PRIVATE, value, limit) != ETIMEDOUT;
}

void futex_wake(uint32_t *word, int count)
{
    call_kernel(SYS_futex, (uintptr_t)word, FUTEX_WAKE_PRIVATE, count, NULL);
}

static bool membarrier(int command)
{
    return call_kernel(SYS_membarrier, command, 0, 0, NULL) == 0;
}

// Registering is free while there is one thread. Later it takes milliseconds, so it then waits
// until some thread has to sleep.
void sleepers_start(void)
{
    if (__libc_single_threaded) membarrier(MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED);
}

static bool fence_every_thread(void)
{
    return membarrier(MEMBARRIER_CMD_PRIVATE_EXPEDITED) ||
           (membarrier(MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED) &&
            membarrier(MEMBARRIER_CMD_PRIVATE_EXPEDITED));
}

void sleep_while(sleepers_t *sleepers, const uintptr_t *word, uintptr_t value)
{
    __atomic_fetch_add(&sleepers->count, 1, __ATOMIC_SEQ_CST);
    // In a sandbox that forbids the fence, the thread cannot count on being woken, so it polls.
    static const struct timespec poll = {.tv_nsec = 1000000};
    const struct timespec *limit = fence_every_thread() ? NULL : &poll;
    for (;;) {
        uint32_t wakeups = LOAD(sleepers->wakeups, ACQUIRE);
        if (LOAD(*word, SEQ_CST) != value) break;
        futex_wait(&sleepers->wakeups, wakeups, limit);
    }
    __atomic_fetch_sub(&sleepers->count, 1, __ATOMIC_RELAXED);
}

void sleepers_wake_slowly(sleepers_t *sleepers, int count)
{
    __atomic_fetch_add(&sleepers->wakeups, 1, __ATOMIC_RELEASE);
    futex_wake(&sleepers->wakeups, count);
}
