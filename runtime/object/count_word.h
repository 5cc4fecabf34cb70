// The word that holds an object's retain count and flags. loader/format/class_object.h has its
// bits.
//
// Usually it is the isa itself, packed. GNUstep copies isa words and takes them for constants, so
// its objects have a raw isa, and their count word is a prefix: the word before the object. In
// place of a class, a prefix holds the object's own address. That tells it from whatever lies
// before a string literal or an object on the stack. Objects with neither are counted in a table.
#pragma once

#include "runtime/class/class_of.h"
#include "runtime/support/counter.h"

#define ISA_FREED ((uintptr_t)1 << ISA_FREED_SHIFT)
#define ISA_SPILLED ((uintptr_t)1 << ISA_SPILLED_SHIFT) // then the word's own count is not 0
#define ISA_ONE ((uintptr_t)1 << ISA_COUNT_SHIFT)
#define ISA_SIZE_CLASS_MASK ((uintptr_t)15 << ISA_SIZE_CLASS_SHIFT)

// A count word, and the value that was read from it. `word` is null if the object has none.
typedef struct {
    uintptr_t *word;
    uintptr_t value;
} count_t;

// The count word of a new object. `address` is its class or, for a prefix, the object.
static inline uintptr_t count_word_new(const void *address, unsigned size_class)
{
    return ((uintptr_t)address & ISA_CLASS_MASK) | (uintptr_t)size_class << ISA_SIZE_CLASS_SHIFT |
           ISA_ONE | ISA_ALIVE | ISA_PACKED;
}

// It has no word if the prefix is not one, or lacks the `required` bits. This may read the word
// before a literal, which is not ours but is always there.
__attribute__((no_sanitize("address"))) static inline count_t count_in_prefix(id object,
                                                                              uintptr_t required)
{
    uintptr_t *word = (uintptr_t *)object - 1, value = LOAD(*word, ACQUIRE);
    bool is_valid = ((value ^ (uintptr_t)object) & (ISA_CLASS_MASK | required)) == required;
    return (count_t){likely(is_valid) ? word : NULL, value};
}

// These take an object in memory.

// Its count word, whether it is alive or not.
static inline count_t count_of(id object)
{
    uintptr_t isa = isa_load(object);
    if (likely(isa & ISA_PACKED)) return (count_t){(uintptr_t *)object, isa};
    if (!isa || !class_is_fast((Class)isa, FAST_COUNT_IN_PREFIX)) return (count_t){0};
    return count_in_prefix(object, ISA_PACKED);
}

// Its count word, but only if it is alive and its class has the FAST_ flags.
static inline count_t count_if_fast(id object, uint8_t flags)
{
    uintptr_t isa = isa_load(object);
    if (likely(isa & ISA_ALIVE))
        return (count_t){likely(class_is_fast(isa_class(isa), flags)) ? (uintptr_t *)object : NULL,
                         isa};
    if (isa & ISA_PACKED || !isa || !class_is_fast((Class)isa, flags | FAST_COUNT_IN_PREFIX))
        return (count_t){0};
    return count_in_prefix(object, ISA_ALIVE);
}

// Stores `next` in the word. If another thread came first, it reloads the value and returns false.
#define count_replace(count, next, order)                                 \
    (word_replace((count).word, (count).value, next, __ATOMIC_##order) || \
     ((count).value = LOAD(*(count).word, ACQUIRE), false))
