// From an object to its class. loader/format/class_object.h has the bits.
#pragma once

#include "runtime/class/class.h"

enum { TAG_SLOTS = TAG_BASIC_SLOTS + 256 };

// The classes of tagged pointers. The assembly reads it too, as objro_tag_classes.
HIDDEN extern Class tag_classes[TAG_SLOTS];

// Not nil, and not a tagged pointer.
static inline bool is_in_memory(const void *object)
{
    return likely(object) && likely(!((uintptr_t)object & TAG_MASK));
}

// A tagged pointer's place in tag_classes. nil's is 0, which stays empty.
static inline unsigned tag_slot(const void *pointer)
{
    unsigned slot = (uintptr_t)pointer % TAG_BASIC_SLOTS;
    if (likely(slot != TAG_EXTENDED) || LOAD(tag_classes[slot], RELAXED)) return slot;
    return TAG_BASIC_SLOTS + (uint8_t)((uintptr_t)pointer >> TAG_BASIC_PAYLOAD_SHIFT);
}

static inline uintptr_t isa_load(id object)
{
    return LOAD(*(uintptr_t *)object, ACQUIRE);
}

static inline Class isa_class(uintptr_t isa)
{
    return (Class)(isa & ISA_CLASS_MASK);
}

// The class of an object whose isa is 0; Nil if it is not an object. Call it with no lock held.
Class class_of_zeros(id object);

// object_getClass, in line. The result may be clean.
static inline Class class_of(id object)
{
    if (unlikely(!is_in_memory(object))) return LOAD(tag_classes[tag_slot(object)], ACQUIRE);
    Class cls = isa_class(isa_load(object));
    return likely(cls) ? cls : class_of_zeros(object);
}
