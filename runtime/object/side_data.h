// What is kept beside an object: its weak references and associations.
#pragma once

#include "runtime/object/stripe.h"

enum { FEW_WEAK = 2 };

typedef struct {
    id *few_weak[FEW_WEAK]; // the variables that refer to it; null where free
    map_t more_weak;        // the rest, as a set
    map_t associations;     // association_t, by key
} side_data_t;

// If false, the object, which is in memory, has nothing for side_data_clear.
static inline bool object_may_have_side_data(id object)
{
    uintptr_t isa = isa_load(object);
    if (likely(isa & ISA_PACKED)) return isa & (ISA_SIDE_DATA | ISA_SPILLED);
    return isa && class_is_realized((Class)isa) && class_flags((Class)isa) & RW_RAW_SIDE_DATA;
}

// Makes that true, ahead of giving the object any. Call it with no lock held.
void side_data_note_slowly(id object);
static inline void side_data_note(id object)
{
    if (is_in_memory(object) && !(isa_load(object) & ISA_SIDE_DATA)) side_data_note_slowly(object);
}

// Releases associations, zeroes weak references, and forgets the object.
void side_data_clear(id object);

// These need the object's stripe.
static inline side_data_t *side_data_find(const stripe_t *stripe, id object)
{
    return map_get(&stripe->side_data, (uintptr_t)object);
}
side_data_t *side_data_make(stripe_t *stripe, id object);

// Frees the record if it is empty and the object might never be cleared.
void side_data_trim(stripe_t *stripe, id object, side_data_t *data);

static inline void associations_changed(stripe_t *stripe)
{
    STORE(stripe->association_changes, stripe->association_changes + 1, RELEASE);
}

// From association.c: releases the object's associations, or all but the system's. No lock held.
void associations_remove(id object, bool all);
