// Finding the IMP for a selector, through the cache. Call these without runtime_lock.
#pragma once

#include "runtime/dispatch/cache.h"

#include <objc/message.h>

enum {
    LOOKUP_INITIALIZE = 1, // run +initialize first
    LOOKUP_RESOLVE = 2,    // ask the resolvers before giving up
};

// The IMP, or cache_forward. Null if the class is absent.
IMP lookup_uncached(Class cls, SEL sel, unsigned options);

// The IMP that the class has or inherits, or null. Runs no user's code.
static inline IMP imp_if_any(Class cls, SEL sel)
{
    IMP imp = cache_get(cls, sel);
    if (unlikely(imp == cache_stale)) imp = lookup_uncached(cls, sel, 0);
    return imp == cache_forward ? NULL : imp;
}

// Sends a message with no arguments to an object of a known class. It takes a jump of the caller's
// own, which is predicted better than the one that all of objc_msgSend's callers share.
static inline __attribute__((always_inline)) id send_to_class_of(id object, Class cls, SEL sel)
{
    IMP imp = cache_peek(cls, sel);
    if (unlikely(imp == cache_stale || imp == cache_forward)) imp = objc_msgSend;
    return ((id(*)(id, SEL))imp)(object, sel);
}
