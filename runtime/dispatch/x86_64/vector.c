// Finds out which vector registers a program may be passing arguments in.
#include "runtime/dispatch/x86_64/vector.h"

#include "runtime/dispatch/cpu.h"

#include <sys/platform/x86.h>

int vector_state;
// For libobjro-send.a. No program refers to it but through its GOT, so none has a copy of it.
EXPORT extern int objro_vector_state __attribute__((alias("vector_state")));

// glibc has run CPUID already, which in a virtual machine takes tens of microseconds. Its "active"
// features will not do: a tunable can turn those off for glibc, while the program still uses them.
void cpu_start(void)
{
    unsigned enabled = 0; // by the kernel
    if (CPU_FEATURE_PRESENT(OSXSAVE)) __asm__("xgetbv" : "=a"(enabled) : "c"(0) : "edx");
    int state = enabled & VECTOR_YMM ? (int)(enabled & (VECTOR_YMM | VECTOR_ZMM)) : VECTOR_XMM;
    if (state > 0 && CPU_FEATURE_PRESENT(XGETBV_ECX_1)) state |= VECTOR_ASK_IN_USE;
    __atomic_store_n(&vector_state, state, __ATOMIC_RELAXED);
}
