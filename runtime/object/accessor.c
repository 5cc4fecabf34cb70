// The bodies of synthesized property accessors. An atomic ivar is guarded by its address's stripe.
#include "runtime/class/root.h"
#include "runtime/dispatch/send.h"
#include "runtime/object/retain.h"
#include "runtime/object/stripe.h"

#include <objc/objc-sync.h>
#include <objro/spi.h>
#include <string.h>

enum { NO_COPY = 0, COPY = 1, MUTABLE_COPY = 2 };

id objc_getProperty(id self, SEL _cmd, ptrdiff_t offset, BOOL atomic)
{
    (void)_cmd;
    if (offset == 0) return (id)class_of(self);
    id *ivar = (id *)((char *)self + offset);
    if (!atomic) return *ivar;
    stripe_t *stripe = stripe_lock(ivar);
    return objc_autoreleaseReturnValue(
        stripe_unlock_and_retain(stripe, *ivar, FAST_RETAIN_RELEASE, NULL, NULL));
}

static inline __attribute__((always_inline)) void set_property(id self, ptrdiff_t offset, id value,
                                                               bool atomic, int copy)
{
    if (unlikely(offset == 0)) {
        object_setClass(self, (Class)value);
        return;
    }
    id *ivar = (id *)((char *)self + offset);
    if (copy == MUTABLE_COPY)
        value = SEND_WITH(id, value, mutableCopyWithZone, NULL);
    else if (copy && object_follows_gnustep(value)) // there, a class may override only -copy
        value = SEND(id, value, copy);
    else if (copy)
        value = SEND_WITH(id, value, copyWithZone, NULL);
    else if (!atomic && *ivar == value)
        return;
    else
        value = retain_to_keep(value);

    stripe_t *stripe = atomic ? stripe_lock(ivar) : NULL;
    id old = atomic ? stripe_take_reference(stripe, *ivar) : *ivar;
    *ivar = value;
    if (atomic) lock_release(&stripe->lock);
    objc_release(old);
}

void objc_setProperty(id self, SEL _cmd, ptrdiff_t offset, id value, BOOL atomic, signed char copy)
{
    (void)_cmd;
    set_property(self, offset, value, atomic, copy);
}

#define SETTER(name, atomic, copy)                           \
    void name(id self, SEL _cmd, id value, ptrdiff_t offset) \
    {                                                        \
        (void)_cmd;                                          \
        set_property(self, offset, value, atomic, copy);     \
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

// Something to synchronize on for this address, which no object or tagged pointer can equal.
static uintptr_t sync_key(const void *address)
{
    return (uintptr_t)address << 16 >> 13 | (uintptr_t)1 << WEAK_HANDLE_MARKER_SHIFT;
}

static void exit_sync(const id *key)
{
    objc_sync_exit(*key);
}

// The copy is users' code, so it cannot run under a stripe, which other addresses share.
void objc_copyCppObjectAtomic(void *destination, const void *source,
                              void (*copy)(void *destination, const void *source))
{
    uintptr_t to = sync_key(destination), from = sync_key(source);
    __attribute__((cleanup(exit_sync))) const id first = (id)(to < from ? to : from);
    objc_sync_enter(first);
    __attribute__((cleanup(exit_sync))) const id second = (id)(to < from ? from : to);
    objc_sync_enter(second);
    copy(destination, source);
}
