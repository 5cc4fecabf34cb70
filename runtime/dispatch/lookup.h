// Finding the IMP for a selector, through the cache. Call these without runtime_lock.
#pragma once

#include "runtime/dispatch/cache.h"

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
