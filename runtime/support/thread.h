// Telling threads apart, and cleaning up after one.
#pragma once

#include <stdint.h>

// The quickest model. libobjro keeps only a few words so, which glibc has room for even when it
// arrives by dlopen.
#define THREAD_LOCAL __thread __attribute__((tls_model("initial-exec")))

// Distinct among live threads, above 4096, and kept by the thread that forks.
static inline uintptr_t thread_id(void)
{
    return (uintptr_t)__builtin_thread_pointer();
}

// Has thread_will_exit called when this thread ends.
void thread_watch_exit(void);

// A hook, which runtime/process/hooks.c defines.
void thread_will_exit(void);
