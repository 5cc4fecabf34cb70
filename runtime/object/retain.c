// Retain and release: the fast paths, and the choice between counting and sending a message.
#include "runtime/object/retain.h"

#include "runtime/dispatch/lookup.h"
#include "runtime/dispatch/selector.h"
#include "runtime/object/count.h"
#include "runtime/object/instance.h"

#include <objro/spi.h>

static __attribute__((noinline)) id retain_in_table(id object)
{
    count_retain_slowly(object);
    return object;
}

static inline id retain_packed(id object, uintptr_t isa)
{
    uintptr_t next;
    while (likely(!__builtin_add_overflow(isa, ISA_ONE, &next)))
        if (likely(isa_replace(object, &isa, next, RELAXED))) return object;
    return retain_in_table(object);
}

id _objc_rootRetain(id object)
{
    if (unlikely(!is_in_memory(object))) return object;
    uintptr_t isa = isa_load(object);
    return likely(isa & ISA_PACKED) ? retain_packed(object, isa) : retain_in_table(object);
}

static __attribute__((noinline)) id retain_slowly(id object)
{
    return object_has_trait(object, RW_CUSTOM_RETAIN_RELEASE) ? SEND(id, object, retain)
                                                              : _objc_rootRetain(object);
}

id objc_retain(id object)
{
    if (unlikely(!is_in_memory(object))) return object;
    uintptr_t isa = isa_load(object);
    if (likely(isa_counts_itself(isa))) return retain_packed(object, isa);
    return likely(isa_wants_messages(isa)) ? SEND(id, object, retain) : retain_slowly(object);
}

// Drops a reference that is not the last.
static inline bool release_one_of_many(id object, uintptr_t isa)
{
    while (likely(isa >= 2 * ISA_ONE))
        if (likely(isa_replace(object, &isa, isa - ISA_ONE, RELEASE))) return true;
    return false;
}

static __attribute__((noinline)) void release_and_maybe_dealloc(id object)
{
    if (count_release_slowly(object)) SEND(void, object, dealloc);
}

static __attribute__((noinline)) void release_last(id object)
{
    uintptr_t isa = isa_load(object);
    if (likely((isa & -ISA_DEALLOCATING) == ISA_ONE &&
               isa_replace(object, &isa, isa - ISA_ONE + ISA_DEALLOCATING, ACQ_REL)))
        send_to_class_of(object, isa_class(isa), sels.dealloc);
    else
        release_and_maybe_dealloc(object);
}

static inline void release_packed(id object, uintptr_t isa)
{
    // A sole owner needs no locked instruction, if nothing else can reach the object: no weak
    // reference, and no -dealloc that would take it out of some table.
    uintptr_t rest = isa & ~(ISA_CLASS_MASK | (uintptr_t)15 << ISA_SIZE_CLASS_SHIFT);
    if (unlikely(rest == (ISA_ONE | ISA_PACKED)) && class_is_fast(isa_class(isa), FAST_DEALLOC))
        instance_free(object, isa);
    else if (unlikely(!release_one_of_many(object, isa)))
        release_last(object);
}

void _objc_rootRelease(id object)
{
    if (unlikely(!is_in_memory(object))) return;
    uintptr_t isa = isa_load(object);
    if (likely(isa & ISA_PACKED) && !under_tsan())
        release_packed(object, isa);
    else
        release_and_maybe_dealloc(object);
}

bool _objc_rootReleaseWasZero(id object)
{
    return is_in_memory(object) && count_release_slowly(object);
}

static __attribute__((noinline)) void release_slowly(id object)
{
    if (object_has_trait(object, RW_CUSTOM_RETAIN_RELEASE))
        SEND(void, object, release);
    else
        _objc_rootRelease(object);
}

void objc_release(id object)
{
    if (unlikely(!is_in_memory(object))) return;
    uintptr_t isa = isa_load(object);
    if (likely(isa_counts_itself(isa)))
        release_packed(object, isa);
    else if (likely(isa_wants_messages(isa)))
        SEND(void, object, release);
    else
        release_slowly(object);
}

void objc_storeStrong(id *location, id object)
{
    id old = *location;
    if (old == object) return;
    objc_retain(object);
    *location = object;
    objc_release(old);
}
