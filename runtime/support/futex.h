// Sleeping until another thread changes a word.
#pragma once

#include "loader/process/atomic.h"
#include "runtime/support/compiler.h"

#include <stdbool.h>
#include <stdint.h>
#include <time.h>

// Sleeps while *word is `value`, but may return early. `limit` may be null. Returns false if the
// limit ran out. Like everything here, it leaves errno alone.
bool futex_wait(uint32_t *word, uint32_t value, const struct timespec *limit);
void futex_wake(uint32_t *word, int count);

// The threads that sleep until some word changes, such as a lock's owner.
//
// A waker stores to the word and then looks for sleepers. A sleeper counts itself and then looks at
// the word. If neither had a fence between its two steps, each could miss the other. Wakers are
// many and sleepers few, so the sleeper pays for both: membarrier() makes every running thread of
// the process pass a fence. After it, the sleeper sees the store or the waker sees the sleeper.
typedef struct {
    uint32_t count;
    uint32_t wakeups; // the futex; it changes with each wake-up
} sleepers_t;

void sleepers_start(void);

// Returns once *word has been seen to differ from `value`.
void sleep_while(sleepers_t *sleepers, const uintptr_t *word, uintptr_t value);

void sleepers_wake_slowly(sleepers_t *sleepers, int count);

// Call this after changing the word.
static inline void sleepers_wake(sleepers_t *sleepers, int count)
{
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    if (unlikely(LOAD(sleepers->count, RELAXED))) sleepers_wake_slowly(sleepers, count);
}
