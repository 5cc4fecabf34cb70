// Retain and release: the fast paths, and the choice between counting and sending a message.
#include "runtime/object/retain.h"

#include "runtime/class/realize.h"
#include "runtime/dispatch/send.h"
#include "runtime/object/count.h"
#include "runtime/object/instance.h"

#include <objro/spi.h>

NOINLINE bool object_has_trait(id object, uint32_t trait)
{
    Class cls = class_of(object);
    if (unlikely(!cls)) fatal("%p is not an object: it has no class", (void *)object);
    return class_ready(cls) && class_flags(cls) & trait;
}

static NOINLINE id retain_in_general(id object)
{
    count_retain(object);
    return object;
}

static inline id retain_through(id object, count_t count)
{
    return likely(count.word && count_add_one(count)) ? object : retain_in_general(object);
}

id _objc_rootRetain(id object)
{
    return is_in_memory(object) ? retain_through(object, count_if_fast(object, 0)) : object;
}

static NOINLINE id retain_slowly(id object)
{
    return object_counts_for_itself(object) ? SEND(id, object, retain) : retain_in_general(object);
}

id objc_retain(id object)
{
    if (!is_in_memory(object)) return object;
    count_t count = count_if_fast(object, FAST_RETAIN_RELEASE);
    return likely(count.word) ? retain_through(object, count) : retain_slowly(object);
}

static NOINLINE void release_in_general(id object)
{
    if (count_release(object)) SEND(void, object, dealloc);
}

static NOINLINE void release_last(id object, uintptr_t *word)
{
    count_t count = {word, LOAD(*word, ACQUIRE)};
    if (likely((count.value & -ISA_FREED) == ISA_ONE &&
               count_replace(count, count.value - ISA_ONE - ISA_ALIVE, ACQ_REL)))
        send_to_class_of(object, isa_class(isa_load(object)), sels.dealloc);
    else
        release_in_general(object);
}

static inline void release_through(id object, count_t count)
{
    // A sole owner needs no locked instruction, if nothing else can reach the object: no weak
    // reference, and no -dealloc that would take it out of some table.
    uintptr_t rest = count.value & ~(ISA_CLASS_MASK | ISA_SIZE_CLASS_MASK);
    if (count.word == (uintptr_t *)object && unlikely(rest == (ISA_ONE | ISA_ALIVE | ISA_PACKED)) &&
        class_is_fast(isa_class(count.value), FAST_DEALLOC))
        instance_free(count);
    else if (unlikely(!count_drop_one_of_many(count)))
        release_last(object, count.word);
}

void _objc_rootRelease(id object)
{
    if (!is_in_memory(object)) return;
    count_t count = count_if_fast(object, 0);
    if (likely(count.word) && !under_tsan())
        release_through(object, count);
    else
        release_in_general(object);
}

bool _objc_rootReleaseWasZero(id object)
{
    return is_in_memory(object) && count_release(object);
}

static NOINLINE void release_slowly(id object)
{
    if (object_counts_for_itself(object))
        SEND(void, object, release);
    else
        release_in_general(object);
}

void objc_release(id object)
{
    if (!is_in_memory(object)) return;
    count_t count = count_if_fast(object, FAST_RETAIN_RELEASE);
    if (likely(count.word))
        release_through(object, count);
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
