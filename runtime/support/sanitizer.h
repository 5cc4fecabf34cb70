// What the sanitizers must be told. Their functions are weak, so each is null unless it is loaded.
#pragma once

#include "runtime/support/compiler.h"

#include <stdbool.h>
#include <stddef.h>

EXPORT __attribute__((weak)) void __lsan_register_root_region(const void *start, size_t size);

// LeakSanitizer looks for pointers in mapped memory only where it is told to.
static inline void leak_checker_scan(const void *start, size_t size)
{
    if (__lsan_register_root_region) __lsan_register_root_region(start, size);
}

// AddressSanitizer does not see libobjro read an isa; see runtime/debug/use_after_free.c.
EXPORT __attribute__((weak)) int __asan_address_is_poisoned(const volatile void *address);
EXPORT __attribute__((weak)) const char *
__asan_locate_address(void *address, char *name, size_t name_size, void **block, size_t *size);
EXPORT __attribute__((weak)) void __asan_report_error(void *pc, void *frame, void *sp,
                                                      void *address, int is_write, size_t size);

#define asan_is_loaded() unlikely(__asan_report_error != NULL)

static inline void asan_report_if_freed(void *object)
{
    void *frame = __builtin_frame_address(0);
    if (asan_is_loaded() && __asan_address_is_poisoned(object))
        __asan_report_error(__builtin_return_address(0), frame, frame, object, false,
                            sizeof object);
}

// ThreadSanitizer cannot see the atomics of an uninstrumented libobjro, so we tell it of each
// ordering that users' code may rely on.
EXPORT __attribute__((weak, cold)) void __tsan_acquire(void *address);
EXPORT __attribute__((weak, cold)) void __tsan_release(void *address);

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
