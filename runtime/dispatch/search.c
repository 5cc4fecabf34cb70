// The one place that fills method caches.
#include "runtime/dispatch/search.h"

#include "runtime/class/realize.h"

const method_t *search_and_cache(Class cls, SEL sel, cache_use_t use, bool resolver_was_asked)
{
    // Under ThreadSanitizer, taking the lock for every send would hide the program's races.
    const method_t *current = tsan_is_loaded() ? cache_get(cls, sel) : NULL;
    if (current) {
        tsan_acquire(&cls->buckets);
        return current;
    }
    HOLD(runtime_lock);
    Method method = method_inherited(cls, sel);
    if (!method && !resolver_was_asked) return NULL;
    current = method ? method_current(method) : missing_method(sel);
    // A cached method lets other threads in, so nothing is cached until +initialize is over.
    if (sel && class_flags(cls) & RW_INITIALIZED) cache_insert(cls, current, use);
    return current;
}

IMP imp_if_any_slowly(Class cls, SEL sel)
{
    const method_t *method = class_ready(cls) ? search_and_cache(cls, sel, FOR_IMP, false) : NULL;
    return method ? current_imp(method) : NULL;
}
