// The one place that fills method caches.
#include "runtime/dispatch/search.h"

#include "runtime/class/realize.h"

const method_t *search_and_cache(Class cls, SEL sel, bool resolver_was_asked)
{
    HOLD(runtime_lock);
    const method_t *current = cache_get(cls, sel); // another thread may have come first
    if (current) return current;
    Method method = method_inherited(cls, sel);
    if (!method && !resolver_was_asked) return NULL;
    current = method ? method_current(method) : missing_method(sel);
    // A cached method lets other threads in, so nothing is cached until +initialize is over.
    if (sel && class_flags(cls) & RW_INITIALIZED) cache_insert(cls, current);
    return current;
}

IMP imp_if_any_slowly(Class cls, SEL sel)
{
    const method_t *method = class_ready(cls) ? search_and_cache(cls, sel, false) : NULL;
    return method ? current_imp(method) : NULL;
}
