// Waiting a moment after losing a race for a cache line. The winner keeps the line for a run of
// turns, which is quicker for both than passing it back and forth.
#pragma once

#include <stdbool.h>

enum { RETRY_DELAY = 1024 };

// For about that many cycles.
static inline void back_off(unsigned delay)
{
    for (unsigned i = 0; i < delay; i++)
        __asm__ volatile("");
}

// One attempt to change a count from *expected. If it fails, it backs off and reloads *expected.
#define replace_or_back_off(word, expected, next, order)                                         \
    (__builtin_expect(__atomic_compare_exchange_n(word, expected, next, false, __ATOMIC_##order, \
                                                  __ATOMIC_RELAXED),                             \
                      true) ||                                                                   \
     (back_off(RETRY_DELAY), *(expected) = __atomic_load_n(word, __ATOMIC_RELAXED), false))
