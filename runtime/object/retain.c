// Retain and release: the fast paths, and the choice between counting and sending a message.
#include "runtime/object/retain.h"

#include "runtime/class/realize.h"
#include "runtime/class/root.h"
#include "runtime/dispatch/initialize.h"
#include "runtime/dispatch/send.h"
#include "runtime/object/count.h"
#include "runtime/object/instance.h"
#include "runtime/support/pages.h"

#include <objro/spi.h>

NOINLINE bool object_has_trait(id object, uint32_t trait)
{
    Class cls = class_of(object);
    if (unlikely(!cls)) fatal("%p is not an object: it has no class", (void *)object);
    return class_ready(cls) && class_flags(cls) & trait;
}

NOINLINE bool object_counts_for_itself(id object)
{
    if (object_has_trait(object, RW_CUSTOM_RETAIN_RELEASE)) return true;
    // The call stands for a message, which would have run +initialize.
    Class cls = class_of(object);
    if (class_is_realized(cls) && class_flags(cls) & RW_META) class_initialize(cls);
    return false;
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

static inline id retain_by_class(id object)
{
    return object_is_known_to_count(object) ? send_to_instance(object, sels.retain)
                                            : retain_slowly(object);
}

id retain_to_keep(id object)
{
    if (!is_in_memory(object)) return object;
    count_t count = count_if_fast(object, FAST_RETAIN_RELEASE);
    return likely(count.word) ? retain_through(object, count) : retain_by_class(object);
}

// ARC takes the result for the argument, so a copy of a block would never be released.
static NOINLINE id retain_stack_block(id block)
{
    return object_follows_gnustep(block) ? block : retain_by_class(block);
}

id objc_retain(id object)
{
    if (!is_in_memory(object)) return object;
    count_t count = count_if_fast(object, FAST_RETAIN_RELEASE);
    if (likely(count.word)) return retain_through(object, count);
    return unlikely(isa_load(object) == (uintptr_t)_NSConcreteStackBlock)
               ? retain_stack_block(object)
               : retain_by_class(object);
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
        send_to_instance(object, sels.dealloc);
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
    if (unlikely(!isa_load(object)) && pages_hold(object)) // its page has gone back to the system
        report_freed_object(object, "over-released");
    else if (object_counts_for_itself(object))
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
    else if (object_is_known_to_count(object))
        send_to_instance(object, sels.release);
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
