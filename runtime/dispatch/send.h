// Sending the runtime's own messages from C.
#pragma once

#include "runtime/class/cache.h"
#include "runtime/class/class_of.h"
#include "runtime/class/selector.h"

#include <objc/message.h>

// Sends a known selector with no argument; with one that is a pointer. gcc warns of a call
// through a cast of a function's name.
#define SEND(result, object, field) \
    ((result(*)(id, SEL))(IMP){objc_msgSend})((id)(object), sels.field)
#define SEND_WITH(result, object, field, argument) \
    ((result(*)(id, SEL, const void *))(IMP){objc_msgSend})((id)(object), sels.field, argument)

// Sends a message with no arguments to an object of a known class. It takes a jump of the caller's
// own, which is predicted better than the one that all of objc_msgSend's callers share.
static inline __attribute__((always_inline)) id send_to_class_of(id object, Class cls, SEL sel)
{
    return ((id(*)(id, SEL))(cache_peek(cls, sel) ?: objc_msgSend))(object, sel);
}

// The same for an object in memory, whose class is realized.
static inline __attribute__((always_inline)) id send_to_instance(id object, SEL sel)
{
    return send_to_class_of(object, isa_class(isa_load(object)), sel);
}
