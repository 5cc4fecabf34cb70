#include "runtime/dispatch/x86_64/vector.h"

#include "runtime/dispatch/cpu.h"
#include "runtime/support/fatal.h"

#include <sys/platform/x86.h>

int vector_state;
// For libobjro-send.a. No program refers to it but through its GOT, so none has a copy of it.
EXPORT extern int objro_vector_state __attribute__((alias("vector_state")));

// glibc has run CPUID already, which in a virtual machine takes tens of microseconds.
void cpu_start(void)
{
    int state = CPU_FEATURE_ACTIVE(AVX) ? VECTOR_YMM : VECTOR_XMM;
    if (state > 0 && CPU_FEATURE_ACTIVE(AVX512F)) state |= VECTOR_ZMM;
    if (state > 0 && CPU_FEATURE_ACTIVE(XGETBV_ECX_1)) state |= VECTOR_ASK_IN_USE;
    __atomic_store_n(&vector_state, state, __ATOMIC_RELAXED);
}
