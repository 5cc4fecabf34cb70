// Zeroing weak references. A variable holds one of two things.
//
// Usually it holds its object, and is registered with that object, so that it can be zeroed. The
// object's stripe guards it or, while it holds none, its own address's stripe.
//
// A variable that may be moved, as GNUstep's are by realloc, cannot be registered. It holds a
// handle instead: a number that is never used twice, and that a stripe's table maps to the object
// for as long as it lives.
#include "runtime/object/weak.h"

#include "runtime/class/realize.h"
#include "runtime/class/root.h"
#include "runtime/dispatch/initialize.h"
#include "runtime/dispatch/search.h"
#include "runtime/dispatch/send.h"
#include "runtime/object/retain.h"
#include "runtime/object/side_data.h"

#include <objro/spi.h>
#include <string.h>

// GNUstep sets this to a function that gives nil for an object that its class is freeing.
EXPORT id (*_objc_weak_load)(id object);

// A handle has a marker bit that no address has, so a variable tells which kind it holds. The other
// bits are a serial number and the index of the stripe whose table has it. The lowest three are 0,
// so that it is not taken for a tagged pointer.
#define HANDLE_MARKER ((uintptr_t)1 << WEAK_HANDLE_MARKER_SHIFT)
enum { HANDLE_STRIPE_SHIFT = 3, HANDLE_SERIAL_SHIFT = 9 };
_Static_assert(STRIPE_COUNT <= 1 << (HANDLE_SERIAL_SHIFT - HANDLE_STRIPE_SHIFT), "fits a handle");

static bool is_registered(id value)
{
    return is_in_memory(value) && likely(!((uintptr_t)value & HANDLE_MARKER));
}

static id handle_of(id object)
{
    static uintptr_t serial;
    stripe_t *stripe = stripe_lock(object);
    side_data_t *data = side_data_make(stripe, object);
    if (!data->weak_handle) {
        data->weak_handle = HANDLE_MARKER | (uintptr_t)(stripe - stripes) << HANDLE_STRIPE_SHIFT |
                            __atomic_fetch_add(&serial, 1, __ATOMIC_RELAXED) << HANDLE_SERIAL_SHIFT;
        map_put(&stripe->weak_handles, data->weak_handle, object);
    }
    id handle = (id)data->weak_handle;
    lock_release(&stripe->lock);
    return handle;
}

static stripe_t *guard_of(id *variable, id value)
{
    return &stripes[stripe_index(is_registered(value) ? (void *)value : (void *)variable)];
}

static void register_variable(stripe_t *stripe, id object, id *variable)
{
    side_data_t *data = side_data_make(stripe, object);
    for (int i = 0; i < FEW_WEAK; i++) {
        if (data->few_weak[i]) continue;
        data->few_weak[i] = variable;
        return;
    }
    map_put(&data->more_weak, (uintptr_t)variable, variable);
}

static void unregister_variable(stripe_t *stripe, id object, id *variable)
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

static void replace_value(id *variable, id value)
{
    for (;;) {
        id old = LOAD(*variable, ACQUIRE);
        if (old == value) return;
        stripe_t *from = guard_of(variable, old),
                 *to = is_registered(value) ? guard_of(variable, value) : from;
        stripes_lock(from, to);
        bool unchanged = LOAD(*variable, RELAXED) == old;
        if (likely(unchanged)) {
            if (is_registered(old)) unregister_variable(from, old, variable);
            if (is_registered(value)) register_variable(to, value, variable);
            STORE(*variable, value, RELEASE);
        }
        stripes_unlock(from, to);
        if (likely(unchanged)) return;
    }
}

static void set_first_value(id *variable, id value)
{
    if (!is_registered(value)) {
        *variable = value;
        return;
    }
    stripe_t *stripe = stripe_lock(value);
    register_variable(stripe, value, variable);
    STORE(*variable, value, RELEASE);
    lock_release(&stripe->lock);
}

// Whether the object's class has the last word on weak references to it.
static bool must_be_asked(id object)
{
    return object_has_trait(object, RW_CUSTOM_WEAK) && !(class_flags(class_of(object)) & RW_META);
}

// Prepares the object for weak references, and says whether it may have them.
static NOINLINE bool admit_slowly(id object, weak_rules_t rules)
{
    bool asks = must_be_asked(object);
    Class cls = class_of(object);
    if (!class_ready(cls)) return false;
    class_initialize(cls);
    if (asks && !imp_if_any(cls, sels.allowsWeakReference)) {
        if (!(class_flags(cls) & RW_GNUSTEP)) return false;
        asks = false;
    }
    if (asks ? SEND(BOOL, object, allowsWeakReference) : !count_is_dying(object)) {
        side_data_note(object);
        return true;
    }
    if (rules & WEAK_OR_NIL) return false;
    fatal("cannot form a weak reference to %s %p: it is deallocating, or does not allow one",
          class_getName(cls), (void *)object);
}

// A compiled class or a string literal never dies, so nothing will be written to its variables.
static bool needs_handle(id object)
{
    if (!is_in_memory(object)) return false;
    if (count_of(object).word) return true;
    const class_ro_t *ro = class_ro(class_of(object));
    if (ro->flags & RO_META) return ro->flags & RO_MADE;
    return strcmp(rel_target(&ro->name), "NSConstantString") != 0;
}

// Returns the object, or nil if it cannot be stored.
static inline id assign(void (*set_value)(id *, id), id *variable, id object, weak_rules_t rules)
{
    if (is_in_memory(object)) {
        count_t count = count_if_fast(object, FAST_WEAK);
        if (count.word != (uintptr_t *)object && object_follows_gnustep(object))
            rules = WEAK_AS_GNUSTEP;
        if (unlikely(!count.word || !(count.value & ISA_SIDE_DATA)) && !admit_slowly(object, rules))
            object = nil;
    }
    set_value(variable, rules & WEAK_MOVABLE && needs_handle(object) ? handle_of(object) : object);
    return object;
}

id weak_store(id *variable, id object, weak_rules_t rules)
{
    return assign(replace_value, variable, object, rules);
}

id weak_init(id *variable, id object, weak_rules_t rules)
{
    return assign(set_first_value, variable, object, rules);
}

id objc_storeWeak(id *location, id object)
{
    return weak_store(location, object, WEAK_STRICT);
}

id objc_storeWeakOrNil(id *location, id object)
{
    return weak_store(location, object, WEAK_OR_NIL);
}

id objc_initWeak(id *location, id object)
{
    return weak_init(location, object, WEAK_STRICT);
}

id objc_initWeakOrNil(id *location, id object)
{
    return weak_init(location, object, WEAK_OR_NIL);
}

void objc_destroyWeak(id *location)
{
    replace_value(location, nil);
}

// Reads the variable. If it is registered, this locks its object's stripe; else it returns null.
static inline stripe_t *lock_referent(id *variable, id *value)
{
    while (is_registered(*value = LOAD(*variable, ACQUIRE))) {
        stripe_t *stripe = stripe_lock(*value);
        if (likely(LOAD(*variable, RELAXED) == *value)) return stripe;
        lock_release(&stripe->lock);
    }
    return NULL;
}

// GNUstep's classes have no -retainWeakReference. Our own reference holds the object alive while
// its -retain runs.
static id retain_as_gnustep_does(id object)
{
    if (!count_retain(object)) return nil;
    id (*check)(id) = LOAD(_objc_weak_load, RELAXED);
    id live = objc_retain(check ? check(object) : object);
    _objc_rootRelease(object);
    return live;
}

static id retain_if_alive(id object)
{
    if (!must_be_asked(object)) return count_retain(object) ? object : nil;
    if (imp_if_any(class_of(object), sels.retainWeakReference))
        return SEND(BOOL, object, retainWeakReference) ? object : nil;
    return object_follows_gnustep(object) ? retain_as_gnustep_does(object) : nil;
}

// One attempt to read a variable. The object may be found dying only because another thread has
// since stored a new one, and so nil is the answer only if the variable has not changed.
typedef struct {
    id *variable;
    id value;
    bool has_changed;
} reading_t;

static void note_change(reading_t *reading)
{
    reading->has_changed |= LOAD(*reading->variable, ACQUIRE) != reading->value;
}

// Once the pin is gone, a new object may have the same address, and hide the change.
static id retain_pinned(id object, void *reading)
{
    id retained = retain_if_alive(object);
    if (!retained) note_change(reading);
    return retained;
}

id objc_loadWeakRetained(id *location)
{
    for (;;) {
        reading_t reading = {.variable = location};
        stripe_t *stripe = lock_referent(location, &reading.value);
        id object = reading.value;
        if (unlikely(!stripe)) {
            if (!is_in_memory(object)) return object;
            uintptr_t handle = (uintptr_t)object;
            stripe = &stripes[(handle >> HANDLE_STRIPE_SHIFT) % 64];
            lock_acquire(&stripe->lock);
            object = map_get(&stripe->weak_handles, handle);
        }
        object = stripe_unlock_and_retain(stripe, object, FAST_WEAK, retain_pinned, &reading);
        if (likely(object)) return object;
        note_change(&reading);
        if (!reading.has_changed) return nil;
    }
}

id objc_loadWeak(id *location)
{
    return location ? objc_autorelease(objc_loadWeakRetained(location)) : nil;
}

// A dying object may be copied too: under its stripe, it has yet to zero its variables.
static void copy_variable(id *destination, id *source, bool move)
{
    id value;
    stripe_t *stripe = lock_referent(source, &value);
    STORE(*destination, value, RELAXED);
    if (stripe) register_variable(stripe, value, destination);
    if (stripe && move) unregister_variable(stripe, value, source);
    if (move) STORE(*source, nil, RELEASE);
    if (stripe) lock_release(&stripe->lock);
}

void objc_copyWeak(id *destination, id *source)
{
    copy_variable(destination, source, false);
}

void objc_moveWeak(id *destination, id *source)
{
    copy_variable(destination, source, true);
}
