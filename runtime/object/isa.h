// An object's first word. It is raw, just the class, or packed with the retain count and flags.
#pragma once

#include "runtime/class/class.h"
#include "runtime/support/backoff.h"

#define ISA_PACKED ((uintptr_t)1)
#define ISA_SIDE_DATA ((uintptr_t)2) // it has had a weak reference or an association
#define ISA_SIZE_CLASS_SHIFT 48      // four bits; not 0 if the object heap takes it back
#define ISA_DEALLOCATING ((uintptr_t)1 << 52)
#define ISA_SPILLED ((uintptr_t)1 << 53) // more of the count is in a table; the rest is then not 0
#define ISA_ONE ((uintptr_t)1 << 54)     // the count has the top ten bits

static inline uintptr_t *isa_word(id object)
{
    return (uintptr_t *)object;
}

static inline uintptr_t isa_load(id object)
{
    return LOAD(*isa_word(object), ACQUIRE);
}

// Replaces *isa with `next` in the object, or else reloads *isa.
#define isa_replace(object, isa, next, order)                                 \
    (__libc_single_threaded ? (STORE(*isa_word(object), next, RELAXED), true) \
                            : replace_or_back_off(isa_word(object), isa, next, order))

static inline Class isa_class(uintptr_t isa)
{
    return (Class)(isa & ISA_CLASS_MASK);
}

static inline unsigned isa_size_class(uintptr_t isa)
{
    return isa >> ISA_SIZE_CLASS_SHIFT & 15;
}

static inline uintptr_t isa_new(Class cls, unsigned size_class)
{
    return (uintptr_t)cls | (uintptr_t)size_class << ISA_SIZE_CLASS_SHIFT | ISA_ONE | ISA_PACKED;
}

// Not nil, and not a tagged pointer.
static inline bool is_in_memory(const void *object)
{
    return (intptr_t)object > 0;
}

// Whether the class is known to count for itself, as a framework's own root class does.
static inline bool isa_wants_messages(uintptr_t isa)
{
    return isa_class(isa) && class_is_fast(isa_class(isa), FAST_SEND_RETAIN_RELEASE);
}

static inline bool isa_is_fast(uintptr_t isa, uint8_t flags)
{
    return likely(isa & ISA_PACKED) && likely(class_is_fast(isa_class(isa), flags));
}

// Whether the runtime may count references itself, in the isa.
static inline bool isa_counts_itself(uintptr_t isa)
{
    return isa_is_fast(isa, FAST_RETAIN_RELEASE);
}
