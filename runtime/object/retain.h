// Whose job it is to count an object's references.
#pragma once

#include "runtime/class/realize.h"

// Whether the object, which is in memory, must be sent -retain and its kin. False for an absent
// class.
static inline bool has_custom_retain_release(id object)
{
    Class cls = object_getClass(object);
    if (unlikely(!cls)) fatal("%p is not an object: it has no class", (void *)object);
    return class_ready(cls) && class_flags(cls) & RW_CUSTOM_RETAIN_RELEASE;
}
