#include "runtime/object/count.h"

#include "runtime/class/realize.h"
#include "runtime/support/map.h"

#include <objro/spi.h>

// A table entry is a number: a count, above a flag that is only for raw objects. Without an entry,
// a packed object has nothing spilled and a raw one has a count of 1.
enum {
    ENTRY_PRESENT = 1,
    ENTRY_DEALLOCATING = 2,
    ENTRY_ONE = 4,
    ENTRY_OF_NEW = ENTRY_PRESENT | ENTRY_ONE
};
enum { SPILL = 512 };

static map_t table;

static uintptr_t entry_of(id object, uintptr_t otherwise)
{
    uintptr_t entry = (uintptr_t)map_get(&table, (uintptr_t)object);
    return entry ? entry : otherwise;
}

static void set_entry(id object, uintptr_t entry, uintptr_t otherwise)
{
    if (entry == otherwise)
        map_remove(&table, (uintptr_t)object);
    else
        map_put(&table, (uintptr_t)object, (void *)entry);
}

// Classes live for ever, and are not counted.
static bool is_counted_raw(id object)
{
    Class cls = class_ready(object_getClass(object));
    if (!cls || class_flags(cls) & RW_META) return false;
    if (!(class_flags(cls) & RW_RAW_SIDE_DATA)) class_set_flags(cls, RW_RAW_SIDE_DATA);
    return true;
}

static bool retain(id object, bool even_if_deallocating)
{
    uintptr_t isa = isa_load(object), next;
    if (!(isa & ISA_PACKED)) {
        if (!is_counted_raw(object)) return true;
        HOLD(count_lock);
        uintptr_t entry = entry_of(object, ENTRY_OF_NEW);
        if (entry & ENTRY_DEALLOCATING && !even_if_deallocating) return false;
        set_entry(object, entry + ENTRY_ONE, ENTRY_OF_NEW);
        return true;
    }
    HOLD(count_lock);
    bool spills;
    do {
        if (isa & ISA_DEALLOCATING && !even_if_deallocating) return false;
        spills = __builtin_add_overflow(isa, ISA_ONE, &next);
        if (spills) next = (next - SPILL * ISA_ONE) | ISA_SPILLED;
    } while (!isa_replace(object, &isa, next, RELAXED));
    if (spills)
        set_entry(object, entry_of(object, ENTRY_PRESENT) + SPILL * ENTRY_ONE, ENTRY_PRESENT);
    return true;
}

void count_retain_slowly(id object)
{
    retain(object, true);
}

bool count_try_retain_slowly(id object)
{
    return retain(object, false);
}

typedef enum { STILL_LIVE, NOW_DEALLOCATING, OVER_RELEASED } outcome_t;

static outcome_t release_raw(id object)
{
    if (!is_counted_raw(object)) return STILL_LIVE;
    HOLD(count_lock);
    uintptr_t entry = entry_of(object, ENTRY_OF_NEW);
    if (entry < ENTRY_ONE) return OVER_RELEASED;
    bool last = entry == ENTRY_OF_NEW;
    set_entry(object, (entry - ENTRY_ONE) | (last ? ENTRY_DEALLOCATING : 0), ENTRY_OF_NEW);
    return last ? NOW_DEALLOCATING : STILL_LIVE;
}

// Brings part of a spilled count back, if the isa is still down to its last one.
static void take_back(id object)
{
    HOLD(count_lock);
    uintptr_t isa = isa_load(object), entry = entry_of(object, ENTRY_PRESENT) - SPILL * ENTRY_ONE;
    if (!(isa & ISA_SPILLED) || isa >= 2 * ISA_ONE) return;
    uintptr_t next = isa + SPILL * ISA_ONE - (entry == ENTRY_PRESENT ? ISA_SPILLED : 0);
    if (isa_replace(object, &isa, next, RELAXED)) set_entry(object, entry, ENTRY_PRESENT);
}

static outcome_t release_packed(id object, uintptr_t isa)
{
    for (;;) {
        if (isa < ISA_ONE) return OVER_RELEASED;
        if (isa < 2 * ISA_ONE && isa & ISA_SPILLED) {
            take_back(object);
            isa = isa_load(object);
            continue;
        }
        bool last = isa < 2 * ISA_ONE && !(isa & ISA_DEALLOCATING);
        if (isa_replace(object, &isa, (isa - ISA_ONE) | (last ? ISA_DEALLOCATING : 0), ACQ_REL))
            return last ? NOW_DEALLOCATING : STILL_LIVE;
    }
}

bool count_release_slowly(id object)
{
    uintptr_t isa = isa_load(object);
    tsan_release(object);
    outcome_t outcome = isa & ISA_PACKED ? release_packed(object, isa) : release_raw(object);
    if (unlikely(outcome == OVER_RELEASED))
        fatal("%s %p was over-released", object_getClassName(object), (void *)object);
    if (outcome == NOW_DEALLOCATING) tsan_acquire(object);
    return outcome == NOW_DEALLOCATING;
}

void count_forget(id object)
{
    HOLD(count_lock);
    map_remove(&table, (uintptr_t)object);
}

uintptr_t _objc_rootRetainCount(id object)
{
    if (!is_in_memory(object) || object_isClass(object)) return object ? UINTPTR_MAX : 0;
    HOLD(count_lock);
    uintptr_t isa = isa_load(object);
    if (!(isa & ISA_PACKED)) return entry_of(object, ENTRY_OF_NEW) / ENTRY_ONE;
    return isa / ISA_ONE + (isa & ISA_SPILLED ? entry_of(object, 0) / ENTRY_ONE : 0);
}

bool _objc_rootIsDeallocating(id object)
{
    if (!is_in_memory(object)) return false;
    uintptr_t isa = isa_load(object);
    if (isa & ISA_PACKED) return isa & ISA_DEALLOCATING;
    HOLD(count_lock);
    return entry_of(object, 0) & ENTRY_DEALLOCATING;
}

bool _objc_rootTryRetain(id object)
{
    return is_in_memory(object) ? count_try_retain(object) : object != nil;
}
