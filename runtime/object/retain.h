// Whose job it is to count an object's references: the runtime's, or its class's.
#pragma once

#include "runtime/class/class_of.h"
#include "runtime/class/realize.h"

// Whether the class of an object in memory has the RW_CUSTOM_ trait. False for an absent class.
static inline bool object_has_trait(id object, uint32_t trait)
{
    Class cls = class_of(object);
    if (unlikely(!cls)) fatal("%p is not an object: it has no class", (void *)object);
    return class_ready(cls) && class_flags(cls) & trait;
}

// Whether -retain, -release and -autorelease must be sent to the object.
static inline bool object_counts_for_itself(id object)
{
    Class cls = isa_class(isa_load(object));
    return likely(cls && class_is_fast(cls, FAST_KNOWN_TO_OVERRIDE)) ||
           object_has_trait(object, RW_CUSTOM_RETAIN_RELEASE);
}
