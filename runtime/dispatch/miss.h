// What happens when a send does not find its method in the cache. Call these without runtime_lock.
#pragma once

#include "runtime/dispatch/search.h"

// The current method for a selector, after asking the class's resolver if need be. It may be the
// live method that says there is none. Null if the class is absent.
const method_t *method_resolve(Class cls, SEL sel, cache_use_t use);

// The same as a send finds it: +initialize runs first.
const method_t *method_for_send(Class cls, SEL sel);

// The IMPs of those two, through the cache. Null if the method is missing or the class absent.

static inline IMP imp_look_up(Class cls, SEL sel)
{
    IMP imp;
    return cache_get_imp(cls, sel, &imp) ? imp : imp_of(method_resolve(cls, sel, FOR_IMP));
}

static inline IMP imp_for_send(Class cls, SEL sel)
{
    IMP imp;
    return cache_get_imp(cls, sel, &imp) ? imp : imp_of(method_for_send(cls, sel));
}
