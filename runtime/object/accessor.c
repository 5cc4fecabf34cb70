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
    return objc_autoreleaseReturnValue(stripe_unlock_and_retain(stripe, *ivar, objc_retain));
}

static inline void set(id self, ptrdiff_t offset, id value, bool atomic, int copy)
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

    stripe_t *stripe = atomic ? stripe_lock(ivar) : NULL;
    id old = *ivar;
    *ivar = value;
    if (atomic) {
        old = stripe_settle(stripe, old);
        lock_release(&stripe->lock);
    }
    objc_release(old);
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
SETTER(objc_setProperty_atomic, true, NO_COPY)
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
