// Locks that cost one locked instruction a round, and none while the process has one thread.
//
// A thread takes them in this order: a stripe (two of them by address), runtime_lock, then any one
// of the others. None is held over users' code or a dl* call. runtime/process/fork.c takes them
// all round a fork.
#pragma once

#include "loader/process/atomic.h"
#include "runtime/support/sanitizer.h"

#include <assert.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/single_threaded.h>

typedef struct {
    uint32_t held, waiters;
} lock_t;

// runtime_lock guards images, classes, method caches, selectors and protocols.
#define EACH_LOCK(X) X(runtime_lock) X(count_lock) X(trampoline_lock)

#define DECLARE_LOCK(name) extern lock_t name;
EACH_LOCK(DECLARE_LOCK)

// Sleeps while *word is `value`, or less. A waker need not fence between its store and its check
// for sleepers: pass a `round` that counts from 0, and the first sleep is a short one.
void futex_wait(uint32_t *word, uint32_t value, unsigned round);
void futex_wake(uint32_t *word, int count);

void lock_wait(lock_t *lock);

static inline bool lock_try(lock_t *lock)
{
    if (likely(!__libc_single_threaded))
        return !__atomic_exchange_n(&lock->held, 1, __ATOMIC_SEQ_CST);
    if (LOAD(lock->held, RELAXED)) return false;
    STORE(lock->held, 1, RELAXED);
    return true;
}

static inline void lock_acquire(lock_t *lock)
{
    if (unlikely(!lock_try(lock))) lock_wait(lock);
    tsan_acquire(lock);
}

// Frees the lock, and says whether lock_wake is due. It reads the lock after it is free, so the
// lock's memory must outlast the call.
static inline bool lock_drop(lock_t *lock)
{
    STORE(lock->held, 0, RELEASE);
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    return unlikely(LOAD(lock->waiters, RELAXED));
}

// Returns `result`, so that a fast path can end with it and keep no stack frame.
void *lock_wake(lock_t *lock, void *result);

static inline void lock_release(lock_t *lock)
{
    tsan_release(lock);
    if (lock_drop(lock)) lock_wake(lock, NULL);
}

static inline void lock_release_scoped(lock_t *const *lock)
{
    lock_release(*lock);
}

// Holds the lock to the end of the enclosing block.
#define HOLD(lock)                                                                   \
    lock_t *const held_lock __attribute__((cleanup(lock_release_scoped))) = &(lock); \
    lock_acquire(held_lock)

#define assert_locked(lock) assert(LOAD((lock).held, RELAXED))
