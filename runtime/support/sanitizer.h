// ThreadSanitizer cannot see the atomics of an uninstrumented libobjro, so we tell it of each
// ordering that users' code may rely on.
#pragma once

#include "runtime/support/fatal.h"

EXPORT __attribute__((weak)) void __tsan_acquire(void *address);
EXPORT __attribute__((weak)) void __tsan_release(void *address);

#define tsan_is_loaded() unlikely(__tsan_acquire != NULL)

// A libobjro that is itself instrumented takes its usual paths and says nothing, so that its real
// orderings are checked. Only the assembly is still unseen.
#ifdef __has_feature
#if __has_feature(thread_sanitizer) && !defined(__SANITIZE_THREAD__)
#define __SANITIZE_THREAD__ 1
#endif
#endif
#ifdef __SANITIZE_THREAD__
#define under_tsan() 0
#else
#define under_tsan() tsan_is_loaded()
#endif

static inline void tsan_acquire(void *address)
{
    if (under_tsan()) __tsan_acquire(address);
}

static inline void tsan_release(void *address)
{
    if (under_tsan()) __tsan_release(address);
}
