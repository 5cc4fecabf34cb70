// The bodies of synthesized property accessors.
#include "runtime/dispatch/selector.h"
#include "runtime/object/stripe.h"

#include <objc/objc-sync.h>
#include <objro/spi.h>
#include <string.h>

enum { NO_COPY = 0, COPY = 1, MUTABLE_COPY = 2 };

id objc_getProperty(id self, SEL _cmd, ptrdiff_t offset, BOOL atomic)
{
    (void)_cmd;
    if (offset == 0) return (id)object_getClass(self);
    id *ivar = (id *)((char *)self + offset);
    if (!atomic) return *ivar;
    stripe_t *stripe = stripe_lock(ivar);
    return objc_autoreleaseReturnValue(
        stripe_unlock_and_retain(stripe, *ivar, FAST_RETAIN_RELEASE, objc_retain));
}

// These take over a reference to the value.

static __attribute__((noinline)) void replace_locked(id *ivar, id value, stripe_t *stripe)
{
    id old = stripe_settle(stripe, *ivar);
    *ivar = value;
    lock_release(&stripe->lock);
    objc_release(old);
}

static __attribute__((noinline)) void replace_atomically(id *ivar, id value)
{
    replace_locked(ivar, value, stripe_lock(ivar));
}

static __attribute__((noinline)) void wake_and_release(stripe_t *stripe, id old)
{
    objc_release(lock_wake(&stripe->lock, old));
}

static __attribute__((noinline)) void set(id self, ptrdiff_t offset, id value, bool atomic,
                                          int copy)
{
    if (unlikely(offset == 0)) {
        object_setClass(self, (Class)value);
        return;
    }
    id *ivar = (id *)((char *)self + offset);
    if (copy == MUTABLE_COPY)
        value = SEND_WITH(id, value, mutableCopyWithZone, NULL);
    else if (copy)
        value = SEND_WITH(id, value, copyWithZone, NULL);
    else if (!atomic && *ivar == value)
        return;
    else
        value = objc_retain(value);

    if (atomic) {
        replace_atomically(ivar, value);
        return;
    }
    id old = *ivar;
    *ivar = value;
    objc_release(old);
}

// The default kind of property. Its usual case needs no stack frame, whose stores would delay
// each locked instruction.
void objc_setProperty_atomic(id self, SEL _cmd, id value, ptrdiff_t offset)
{
    (void)_cmd;
    id *ivar = (id *)((char *)self + offset);
    stripe_t *stripe = &stripes[stripe_index(ivar)];
    if (unlikely(!offset || !is_in_memory(value) || !retain_quickly(value, FAST_RETAIN_RELEASE))) {
        set(self, offset, value, true, NO_COPY);
    } else if (unlikely(!lock_try(&stripe->lock))) {
        replace_atomically(ivar, value);
    } else if (unlikely(stripe->pins)) {
        replace_locked(ivar, value, stripe);
    } else {
        id old = *ivar;
        *ivar = value;
        if (lock_drop(&stripe->lock))
            wake_and_release(stripe, old);
        else
            objc_release(old);
    }
}

void objc_setProperty(id self, SEL _cmd, ptrdiff_t offset, id value, BOOL atomic, signed char copy)
{
    (void)_cmd;
    set(self, offset, value, atomic, copy);
}

#define SETTER(name, atomic, copy)                           \
    void name(id self, SEL _cmd, id value, ptrdiff_t offset) \
    {                                                        \
        (void)_cmd;                                          \
        set(self, offset, value, atomic, copy);              \
    }
SETTER(objc_setProperty_nonatomic, false, NO_COPY)
SETTER(objc_setProperty_atomic_copy, true, COPY)
SETTER(objc_setProperty_nonatomic_copy, false, COPY)

// Either address may be the ivar, so both are locked.
void objc_copyStruct(void *destination, const void *source, ptrdiff_t size, BOOL atomic,
                     BOOL hasStrong)
{
    (void)hasStrong;
    stripe_t *to = &stripes[stripe_index(destination)], *from = &stripes[stripe_index(source)];
    if (atomic) stripes_lock(to, from);
    memmove(destination, source, size);
    if (atomic) stripes_unlock(to, from);
}

static void leave(const id *address)
{
    objc_sync_exit(*address);
}

// The copy is users' code, so it gets locks that no other address shares. Odd ones are no object's.
void objc_copyCppObjectAtomic(void *destination, const void *source,
                              void (*copy)(void *destination, const void *source))
{
    uintptr_t to = (uintptr_t)destination << 1 | 1, from = (uintptr_t)source << 1 | 1;
    __attribute__((cleanup(leave))) const id first = (id)(to < from ? to : from);
    objc_sync_enter(first);
    __attribute__((cleanup(leave))) const id second = (id)(to < from ? from : to);
    objc_sync_enter(second);
    copy(destination, source);
}
