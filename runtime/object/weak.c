// Zeroing weak references. A variable is guarded by the stripe of the object that it holds, or by
// its own if it holds none.
#include "runtime/class/initialize.h"
#include "runtime/dispatch/lookup.h"
#include "runtime/dispatch/selector.h"
#include "runtime/object/retain.h"
#include "runtime/object/side_data.h"

#include <objro/spi.h>

static stripe_t *guard_of(id *variable, id value)
{
    return &stripes[stripe_index(is_in_memory(value) ? (void *)value : (void *)variable)];
}

static void remember(stripe_t *stripe, id object, id *variable)
{
    side_data_t *data = side_data_make(stripe, object);
    for (int i = 0; i < FEW_WEAK; i++) {
        if (data->few_weak[i]) continue;
        data->few_weak[i] = variable;
        return;
    }
    map_put(&data->more_weak, (uintptr_t)variable, variable);
}

static void forget(stripe_t *stripe, id object, id *variable)
{
    side_data_t *data = side_data_find(stripe, object);
    if (!data) return;
    int i = 0;
    while (i < FEW_WEAK && data->few_weak[i] != variable)
        i++;
    if (i < FEW_WEAK)
        data->few_weak[i] = NULL;
    else
        map_remove(&data->more_weak, (uintptr_t)variable);
    side_data_trim(stripe, object, data);
}

// Stores a value that has been admitted.
static id store(id *variable, id object)
{
    for (;;) {
        id old = LOAD(*variable, ACQUIRE);
        if (old == object) return object;
        stripe_t *from = guard_of(variable, old),
                 *to = is_in_memory(object) ? guard_of(variable, object) : from;
        stripes_lock(from, to);
        bool unchanged = LOAD(*variable, RELAXED) == old;
        if (likely(unchanged)) {
            if (is_in_memory(old)) forget(from, old, variable);
            if (is_in_memory(object)) remember(to, object, variable);
            STORE(*variable, object, RELEASE);
        }
        stripes_unlock(from, to);
        if (likely(unchanged)) return object;
    }
}

static id initialize(id *variable, id object)
{
    if (is_in_memory(object)) {
        stripe_t *stripe = stripe_lock(object);
        remember(stripe, object, variable);
        STORE(*variable, object, RELEASE);
        lock_release(&stripe->lock);
    } else {
        *variable = object;
    }
    return object;
}

static bool answers_for_itself(id object)
{
    return object_has_trait(object, RW_CUSTOM_WEAK) &&
           !(class_flags(object_getClass(object)) & RW_META);
}

// Returns the object, ready for weak references; or nil.
static id admit(id object, bool must_allow)
{
    if (!is_in_memory(object)) return object;
    uintptr_t isa = isa_load(object);
    if (unlikely(!isa_is_fast(isa, FAST_WEAK) ||
                 (isa & (ISA_SIDE_DATA | ISA_DEALLOCATING)) != ISA_SIDE_DATA)) {
        // Nothing would zero the variable when the block's scope ends.
        if (isa == (uintptr_t)_NSConcreteStackBlock) return nil;
        bool custom = answers_for_itself(object);
        Class cls = object_getClass(object);
        if (!class_ready(cls)) return nil;
        class_initialize(cls);
        if (custom && !imp_if_any(cls, sels.allowsWeakReference)) return nil;
        if (custom ? !SEND(BOOL, object, allowsWeakReference) : _objc_rootIsDeallocating(object)) {
            if (!must_allow) return nil;
            fatal(
                "cannot form a weak reference to %s %p: it is deallocating, or does not allow one",
                class_getName(cls), (void *)object);
        }
        side_data_note(object);
    }
    return object;
}

id objc_storeWeak(id *location, id object)
{
    return store(location, admit(object, true));
}

id objc_storeWeakOrNil(id *location, id object)
{
    return store(location, admit(object, false));
}

id objc_initWeak(id *location, id object)
{
    return initialize(location, admit(object, true));
}

id objc_initWeakOrNil(id *location, id object)
{
    return initialize(location, admit(object, false));
}

void objc_destroyWeak(id *location)
{
    store(location, nil);
}

// Locks the stripe of the object in the variable. Returns null if none is in memory.
static inline stripe_t *lock_referent(id *variable, id *object)
{
    while (is_in_memory(*object = LOAD(*variable, ACQUIRE))) {
        stripe_t *stripe = stripe_lock(*object);
        if (likely(LOAD(*variable, RELAXED) == *object)) return stripe;
        lock_release(&stripe->lock);
    }
    return NULL;
}

static id retain_if_live(id object)
{
    if (!answers_for_itself(object)) return count_try_retain(object) ? object : nil;
    bool can_ask = imp_if_any(object_getClass(object), sels.retainWeakReference);
    return can_ask && SEND(BOOL, object, retainWeakReference) ? object : nil;
}

static __attribute__((noinline)) id load_slowly(id *location)
{
    id object;
    stripe_t *stripe = lock_referent(location, &object);
    return stripe ? stripe_unlock_and_retain(stripe, object, FAST_WEAK, retain_if_live) : object;
}

static __attribute__((noinline)) id load_locked(id *location, stripe_t *stripe, id object)
{
    if (LOAD(*location, RELAXED) == object)
        return stripe_unlock_and_retain(stripe, object, FAST_WEAK, retain_if_live);
    lock_release(&stripe->lock);
    return load_slowly(location);
}

id objc_loadWeakRetained(id *location)
{
    id object = LOAD(*location, ACQUIRE);
    if (!is_in_memory(object)) return object;
    stripe_t *stripe = &stripes[stripe_index(object)];
    if (under_tsan() || unlikely(!lock_try(&stripe->lock))) return load_slowly(location);
    if (unlikely(LOAD(*location, RELAXED) != object || !retain_quickly(object, FAST_WEAK)))
        return load_locked(location, stripe, object);
    return lock_drop(&stripe->lock) ? lock_wake(&stripe->lock, object) : object;
}

id objc_loadWeak(id *location)
{
    return location ? objc_autorelease(objc_loadWeakRetained(location)) : nil;
}

// A dying object may be copied too: under its stripe, it has yet to zero its variables.
static void copy(id *destination, id *source, bool move)
{
    id object;
    stripe_t *stripe = lock_referent(source, &object);
    STORE(*destination, object, RELAXED);
    if (!stripe) return;
    remember(stripe, object, destination);
    if (move) {
        forget(stripe, object, source);
        STORE(*source, nil, RELEASE);
    }
    lock_release(&stripe->lock);
}

void objc_copyWeak(id *destination, id *source)
{
    copy(destination, source, false);
}

void objc_moveWeak(id *destination, id *source)
{
    copy(destination, source, true);
}
