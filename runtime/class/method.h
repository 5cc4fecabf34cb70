// Searching a class for a method. change.h is where methods are added and replaced.
#pragma once

#include "runtime/class/class.h"

// A packed method is read-only, and reaches its code by a 32-bit offset. A live method is in dirty
// memory, and serves where that will not do. It is:
// - one that was added at run time;
// - a packed one whose IMP has been replaced;
// - one that a class lacks.
typedef struct {
    method_t method; // only the selector is set
    IMP imp;         // null if the message is to be forwarded
    Method handle;   // what the API calls it: itself, the packed method, or null
} live_method_t;
CHECK_OFFSET(live_method_t, imp, LIVE_METHOD_IMP);

// While two methods are exchanged, the second has this IMP. Whoever reads it waits for
// runtime_lock.
#define IMP_IN_EXCHANGE ((IMP)(intptr_t)-1)
IMP imp_after_exchange(const live_method_t *live);

// The one live method that stands for all that are missing.
HIDDEN extern const live_method_t missing_method;

typedef struct {
    live_method_t live;
    struct objc_method_description description; // its types may be null
    Class owner;
} added_method_t;

// These need no lock.

static inline live_method_t *method_as_live(const method_t *method)
{
    return method->imp ? NULL : (live_method_t *)method;
}

// The method's live one if its IMP has been replaced; or else the method itself.
const method_t *method_current(Method method);

// These two take what method_current or a cache gave.
static inline IMP current_imp(const method_t *current)
{
    live_method_t *live = method_as_live(current);
    if (likely(!live)) return (IMP)rel_target(&current->imp);
    IMP imp = LOAD(live->imp, ACQUIRE);
    if (unlikely(imp == IMP_IN_EXCHANGE)) imp = imp_after_exchange(live);
    tsan_acquire(live);
    return imp;
}

static inline Method current_handle(const method_t *current)
{
    const live_method_t *live = method_as_live(current);
    return live ? live->handle : (Method)current;
}

// The first method of a sorted list with the selector, or null.
Method methods_search(const span_t *methods, SEL sel);

// The rest need runtime_lock.

// The method that the class itself has; that it has or inherits. Null if there is none.
Method method_of_class(Class cls, SEL sel);
Method method_inherited(Class cls, SEL sel);

// The live method that holds the method's IMP, made if need be. `is_new` says whether it was.
live_method_t *method_make_live(Method method, bool *is_new);
