// Finds out which vector registers a program may be passing arguments in.
#include "runtime/dispatch/aarch64/vector.h"

#include "runtime/dispatch/cpu.h"

#include <sys/auxv.h>

int vector_state;

void cpu_start(void)
{
    __atomic_store_n(&vector_state, getauxval(AT_HWCAP) & HWCAP_SVE ? VECTOR_SVE : VECTOR_NEON,
                     __ATOMIC_RELAXED);
}
