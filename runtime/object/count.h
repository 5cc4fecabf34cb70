// Retain counts. A packed isa holds the count, and spills half into a table when it is full; the
// count of an object with a raw isa is all in the table.
#pragma once

#include "runtime/object/isa.h"

// Retains the object unless it is deallocating. Takes no lock but count_lock.
bool count_try_retain_slowly(id object);

// One attempt, for a packed isa. It fails for a race, a full count or a deallocating object.
static inline bool count_retain_quickly(id object, uintptr_t isa)
{
    uintptr_t next;
    return likely(!(isa & ISA_DEALLOCATING) && !__builtin_add_overflow(isa, ISA_ONE, &next) &&
                  isa_replace(object, &isa, next, RELAXED));
}

static inline bool count_try_retain(id object)
{
    uintptr_t isa = isa_load(object);
    return likely(isa & ISA_PACKED && count_retain_quickly(object, isa)) ||
           count_try_retain_slowly(object);
}

// The same for any object in memory. It also fails unless the class has `fast`, which is
// FAST_RETAIN_RELEASE or FAST_WEAK. Under TSan none has.
static inline bool retain_quickly(id object, uint8_t fast)
{
    uintptr_t isa = isa_load(object);
    return likely(isa_is_fast(isa, fast)) && count_retain_quickly(object, isa);
}

void count_forget(id object);

// The slow halves of retain and release. The second says whether the object is now deallocating.
void count_retain_slowly(id object);
bool count_release_slowly(id object);
