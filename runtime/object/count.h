// Retain counts. A count word holds up to 1,023, and spills half into a table when it is full.
//
// After its last release an object is dying. Its count then stays 0: a retain, a release or an
// autorelease does nothing. All of these take an object in memory, and no lock but count_lock.
#pragma once

#include "runtime/object/count_word.h"

// Retains through the word. It fails if the count is full or the object is dying.
static inline bool count_add_one(count_t count)
{
    uintptr_t next;
    while (likely(count.value & ISA_ALIVE && !__builtin_add_overflow(count.value, ISA_ONE, &next)))
        if (count_replace(count, next, RELAXED)) return true;
    return false;
}

// Releases through the word. It fails if this may be the last reference.
static inline bool count_drop_one_of_many(count_t count)
{
    while (likely(count.value >= 2 * ISA_ONE))
        if (count_replace(count, count.value - ISA_ONE, RELEASE)) return true;
    return false;
}

// Retains the object, however it is counted. Returns false if it is dying.
bool count_retain(id object);

// Releases it. Returns true if that was the last reference, so that it is now dying.
bool count_release(id object);

bool count_is_dying(id object);

// Removes what the table has for this address.
void count_forget(id object);

// For a use of an object that has been freed. It stops the program, unless the object had a prefix.
void report_freed_object(id object, const char *fault);
