// Finding a method and caching it. This runs none of users' code. Call it without runtime_lock.
#pragma once

#include "runtime/class/cache.h"

// The current method (see runtime/class/method.h) that the realized class has or inherits. If there
// is none, it gives null; or, once the class's resolver has had its turn, caches and gives the
// live method that says so.
const method_t *search_and_cache(Class cls, SEL sel, cache_use_t use, bool resolver_was_asked);

// The same for a caller that will not ask the resolver. The class may be clean.
const method_t *search_without_resolver(Class cls, SEL sel, cache_use_t use);

static inline IMP imp_of(const method_t *current)
{
    return current ? current_imp(current) : NULL;
}

// These two go through the cache. They give what the class has or inherits, or null.

static inline IMP imp_if_any(Class cls, SEL sel)
{
    IMP imp;
    return cache_get_imp(cls, sel, &imp) ? imp : imp_of(search_without_resolver(cls, sel, FOR_IMP));
}

static inline Method method_if_any(Class cls, SEL sel)
{
    const method_t *current = cache_get(cls, sel) ?: search_without_resolver(cls, sel, FOR_METHOD);
    tsan_acquire(&cls->buckets); // another thread may have added it
    return current ? current_handle(current) : NULL;
}
