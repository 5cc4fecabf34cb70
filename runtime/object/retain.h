// Whose job it is to count an object's references.
#pragma once

#include "runtime/class/realize.h"

// Whether the class of an object in memory has the RW_CUSTOM_ trait. False for an absent class.
static inline bool object_has_trait(id object, uint32_t trait)
{
    Class cls = object_getClass(object);
    if (unlikely(!cls)) fatal("%p is not an object: it has no class", (void *)object);
    return class_ready(cls) && class_flags(cls) & trait;
}
