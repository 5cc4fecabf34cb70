// The one place that fills method caches.
#include "runtime/dispatch/search.h"

#include "runtime/class/realize.h"

// A cached method lets other threads in, so nothing is cached until +initialize is over.
static bool may_cache(Class cls, SEL sel)
{
    return sel && class_flags(cls) & RW_INITIALIZED;
}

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
    current = method ? method_current(method) : &missing_method.method;
    if (may_cache(cls, sel)) cache_insert(cls, sel, current, use);
    return current;
}

const method_t *search_without_resolver(Class cls, SEL sel, cache_use_t use)
{
    if (cache_lacks(cls, sel) || !class_ready(cls)) return NULL;
    const method_t *current = search_and_cache(cls, sel, use, false);
    if (current || !may_cache(cls, sel)) return current;
    HOLD(runtime_lock);
    if (!method_inherited(cls, sel)) cache_insert(cls, sel, &missing_method.method, FOR_LACK);
    return NULL;
}
