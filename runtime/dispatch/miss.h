// What happens when a send does not find its method in the cache. Call these without runtime_lock.
#pragma once

#include "runtime/class/cache.h"

// The current method for a selector, after asking the class's resolver if need be. It may be the
// stand-in for a missing method. Null if the class is absent.
const method_t *method_resolve(Class cls, SEL sel);

// The same through the cache.
static inline const method_t *method_look_up(Class cls, SEL sel)
{
    const method_t *method = cache_get(cls, sel);
    return likely(method) ? method : method_resolve(cls, sel);
}

// The same as a send finds it: +initialize runs first.
const method_t *method_for_send_slowly(Class cls, SEL sel);
static inline const method_t *method_for_send(Class cls, SEL sel)
{
    const method_t *method = cache_get(cls, sel);
    if (unlikely(!method)) return method_for_send_slowly(cls, sel);
    tsan_acquire(&cls->buckets);
    return method;
}
