// The runtime's locks. One costs a single locked instruction to take and free, and none while the
// process has one thread. They are not recursive.
//
// A thread takes them in this order: a stripe (two of them by address), runtime_lock, a shard of
// slots, and then any one of the others. None is held over users' code or a dl* call.
#pragma once

#include "runtime/support/fatal.h"
#include "runtime/support/futex.h"
#include "runtime/support/sanitizer.h"
#include "runtime/support/thread.h"

#include <assert.h>
#include <sys/single_threaded.h>

typedef struct {
    uintptr_t owner; // a thread_id(), or 0 if the lock is free
    sleepers_t sleepers;
    uint8_t gate; // not 0 while a thread is forking
} lock_t;

// runtime_lock guards images, classes, method caches, selectors and protocols. count_lock guards
// the table of retain counts, trampoline_lock the IMPs of blocks, and page_lock the empty pages.
#define EACH_LOCK(X) X(runtime_lock) EACH_LAST_LOCK(X)
#define EACH_LAST_LOCK(X) X(count_lock) X(trampoline_lock) X(page_lock)

#define DECLARE_LOCK(name) HIDDEN extern lock_t name;
EACH_LOCK(DECLARE_LOCK)

// Takes the lock if it is free, even while another thread forks.
static inline bool lock_try(lock_t *lock)
{
    uintptr_t nobody = 0;
    if (likely(!__libc_single_threaded))
        return __atomic_compare_exchange_n(&lock->owner, &nobody, thread_id(), false,
                                           __ATOMIC_ACQUIRE, __ATOMIC_RELAXED);
    if (LOAD(lock->owner, RELAXED)) return false;
    STORE(lock->owner, thread_id(), RELAXED);
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    return true;
}

// The rest of lock_acquire. `has_it` says what lock_try gave.
void lock_acquire_slowly(lock_t *lock, bool has_it);

static inline void lock_acquire(lock_t *lock)
{
    bool has_it = lock_try(lock);
    if (unlikely(!has_it || LOAD(lock->gate, RELAXED))) lock_acquire_slowly(lock, has_it);
    tsan_acquire(lock);
}

// It reads the lock after freeing it, so the lock's memory must outlast the call.
static inline void lock_release(lock_t *lock)
{
    tsan_release(lock);
    STORE(lock->owner, 0, RELEASE);
    sleepers_wake(&lock->sleepers, 1);
}

static inline void lock_release_scoped(lock_t *const *lock)
{
    lock_release(*lock);
}

// Holds the lock to the end of the enclosing block.
#define HOLD(lock)                                                                   \
    lock_t *const held_lock __attribute__((cleanup(lock_release_scoped))) = &(lock); \
    lock_acquire(held_lock)

static inline bool lock_is_mine(const lock_t *lock)
{
    return LOAD(lock->owner, RELAXED) == thread_id();
}

// Only slow paths hold a lock, so this stays on in the library that users run.
#define assert_locked(lock) assert(lock_is_mine(&(lock)))

// Forks. The child must not get a copy of data that another thread was changing. Holding every lock
// over the fork would see to that, but the program's own fork handlers run in that time too, and
// may call the runtime. So each lock has a gate, which keeps out every thread but the one that
// forks. runtime/process/fork.c calls these.

// `start_child` runs in the child before it first takes a lock, even from an earlier handler.
void gates_begin_fork(void (*start_child)(void));
void gate_close(lock_t *lock);
void gate_open_in_parent(lock_t *lock);
void gate_open_in_child(lock_t *lock);
// Returns false if the fork has already been ended.
bool gates_end_fork(bool in_child);
