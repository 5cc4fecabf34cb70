// Changing a word of counts that other threads, and signal handlers, may be changing too.
#pragma once

#include "runtime/support/compiler.h"

#include <stdbool.h>
#include <stdint.h>
#include <sys/single_threaded.h>

// Waits for about that many cycles.
static inline void spin(unsigned cycles)
{
    for (unsigned i = 0; i < cycles; i++)
        __asm__ volatile("");
}

// Stores `next` if the word still holds `expected`. `order` is one of the __ATOMIC_ constants.
static inline __attribute__((always_inline)) bool word_replace(uintptr_t *word, uintptr_t expected,
                                                               uintptr_t next, int order)
{
#ifdef __x86_64__
    // With one thread no bus lock is needed. It must still be one instruction, or a signal handler
    // could change the word between the compare and the store.
    if (__libc_single_threaded) {
        bool replaced;
        __asm__ volatile("cmpxchg %3, %1"
                         : "=@ccz"(replaced), "+m"(*word), "+a"(expected)
                         : "r"(next)
                         : "memory");
        return likely(replaced);
    }
#endif
    if (likely(__atomic_compare_exchange_n(word, &expected, next, false, order, __ATOMIC_RELAXED)))
        return true;
    // The winner keeps the cache line for a run of turns, which is quicker for both threads than
    // passing it back and forth.
    spin(1024);
    return false;
}
