// ThreadSanitizer cannot see the atomics of an uninstrumented libobjro, so we tell it of each
// ordering that users' code may rely on.
#pragma once

#include "runtime/support/fatal.h"

EXPORT __attribute__((weak)) void __tsan_acquire(void *address);
EXPORT __attribute__((weak)) void __tsan_release(void *address);

#define under_tsan() unlikely(__tsan_acquire != NULL)

static inline void tsan_acquire(void *address)
{
    if (under_tsan()) __tsan_acquire(address);
}

static inline void tsan_release(void *address)
{
    if (under_tsan()) __tsan_release(address);
}
