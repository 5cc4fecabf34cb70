// What is kept beside an object: its weak references and associations.
#pragma once

#include "runtime/object/stripe.h"

enum { FEW_WEAK = 2 };

typedef struct {
    id *few_weak[FEW_WEAK]; // the variables that refer to it; null where free
    map_t more_weak;        // the rest, as a set
    map_t associations;     // association_t, by key
    uintptr_t weak_handle;  // 0 if it has none; see weak.c
} side_data_t;

// Call the next four with no lock held.

// If false, the object, which is in memory, has nothing for side_data_clear. An object with no
// count word has no room for a flag, so its class has one.
static inline bool object_may_have_side_data(id object)
{
    count_t count = count_of(object);
    if (likely(count.word)) return count.value & (ISA_SIDE_DATA | ISA_SPILLED);
    Class cls = (Class)isa_load(object);
    return cls && class_is_realized(cls) && class_flags(cls) & RW_RAW_SIDE_DATA;
}

// Makes that true, ahead of giving the object any.
void side_data_note(id object);

// Makes every weak reference to the object nil.
void side_data_clear_weak(id object);

// Releases associations, does that, and forgets the object.
void side_data_clear(id object);

// These need the object's stripe.
static inline side_data_t *side_data_find(const stripe_t *stripe, id object)
{
    return map_get(&stripe->side_data, (uintptr_t)object);
}
side_data_t *side_data_make(stripe_t *stripe, id object);

// Frees the record if it is empty and the object might never be cleared.
void side_data_trim(stripe_t *stripe, id object, side_data_t *data);

// From association.c: releases the object's associations, or all but the system's. No lock held.
void associations_remove(id object, bool all);
// The value of an association. If that holds a reference, it is retained and autoreleased.
id association_get_held(id object, const void *key);
