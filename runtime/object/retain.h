// Whose job it is to count an object's references: the runtime's, or its class's.
#pragma once

#include "runtime/class/class_of.h"

// Whether the class of an object in memory has the RW_CUSTOM_ trait. False for an absent class.
bool object_has_trait(id object, uint32_t trait);

// Whether -retain, -release and -autorelease must be sent to the object. The first says so only if
// it is already known, and the second finds out.
static inline bool object_is_known_to_count(id object)
{
    Class cls = isa_class(isa_load(object));
    return likely(cls && class_is_fast(cls, FAST_KNOWN_TO_OVERRIDE));
}
bool object_counts_for_itself(id object);

// Retains an object, and returns the reference to keep. Unlike objc_retain it may return another
// object: below GNUstep's root class, to retain a block on the stack is to copy it.
EXPORT id retain_to_keep(id object) __asm__("objc_retain_gnustep");
