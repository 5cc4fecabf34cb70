// Finding a method and caching it. This runs none of users' code. Call it without runtime_lock.
#pragma once

#include "runtime/class/cache.h"

// The current method (see runtime/class/method.h) that the realized class has or inherits. If there
// is none, it gives null; or, once the class's resolver has had its turn, caches and gives the
// live method that says so.
const method_t *search_and_cache(Class cls, SEL sel, cache_use_t use, bool resolver_was_asked);

// The IMP that the class has or inherits, or null. The class may be clean.
IMP imp_if_any_slowly(Class cls, SEL sel);
static inline IMP imp_if_any(Class cls, SEL sel)
{
    IMP imp;
    return cache_get_imp(cls, sel, &imp) ? imp : imp_if_any_slowly(cls, sel);
}
