// Retain counts. A packed isa holds the count, and spills half into a table when it is full; the
// count of an object with a raw isa is all in the table.
#pragma once

#include "runtime/object/isa.h"

// Retains the object unless it is deallocating. Takes no lock but count_lock.
bool count_try_retain_slowly(id object);

static inline bool count_try_retain(id object)
{
    uintptr_t isa = isa_load(object), next;
    while (likely((isa & (ISA_PACKED | ISA_DEALLOCATING)) == ISA_PACKED &&
                  !__builtin_add_overflow(isa, ISA_ONE, &next)))
        if (likely(isa_replace(object, &isa, next, RELAXED))) return true;
    return count_try_retain_slowly(object);
}

void count_forget(id object);

// The slow halves of retain and release. The second says whether the object is now deallocating.
void count_retain_slowly(id object);
bool count_release_slowly(id object);
