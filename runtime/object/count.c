// The general case of counting: full count words, last releases, and objects counted in the table.
#include "runtime/object/count.h"

#include "runtime/class/realize.h"
#include "runtime/support/map.h"

#include <objro/spi.h>

// The table maps an object to a count, shifted above a bit that keeps the entry from being null.
// For an object with a count word, that is the part that has spilled, and no entry means none. For
// any other, it is the whole count: no entry means 1, and 0 means that the object is dying.
static map_t table;
enum { SPILL = 512 };

static uintptr_t table_count(id object, uintptr_t otherwise)
{
    assert_locked(count_lock);
    uintptr_t entry = (uintptr_t)map_get(&table, (uintptr_t)object);
    return entry ? entry >> 1 : otherwise;
}

static void set_table_count(id object, uintptr_t count, uintptr_t otherwise)
{
    if (count == otherwise)
        map_remove(&table, (uintptr_t)object);
    else
        map_put(&table, (uintptr_t)object, (void *)(count << 1 | 1));
}

// Adds 1 or -1 for an object with no count word, unless it is dying. Returns the count that it
// had. A class lives for ever, and is not counted.
static uintptr_t add_in_table(id object, int change)
{
    Class cls = class_ready(class_of(object));
    if (!cls || class_flags(cls) & RW_META) return UINTPTR_MAX;
    class_set_flags(cls, RW_RAW_SIDE_DATA);
    HOLD(count_lock);
    uintptr_t old = table_count(object, 1);
    if (old) set_table_count(object, old + change, 1);
    return old;
}

// Moves half of a full count to the table, unless another thread has changed it.
static void spill(id object, count_t count)
{
    HOLD(count_lock);
    count.value = LOAD(*count.word, RELAXED);
    if (count.value <= SPILL * ISA_ONE + ISA_ONE) return;
    if (count_replace(count, (count.value - SPILL * ISA_ONE) | ISA_SPILLED, RELAXED))
        set_table_count(object, table_count(object, 0) + SPILL, 0);
}

// Brings part of a spilled count back, if the word is still down to its last one.
static void take_back(id object, count_t count)
{
    HOLD(count_lock);
    count.value = LOAD(*count.word, RELAXED);
    if (!(count.value & ISA_SPILLED) || count.value >= 2 * ISA_ONE) return;
    uintptr_t left = table_count(object, 0) - SPILL;
    if (count_replace(count, count.value + SPILL * ISA_ONE - (left ? 0 : ISA_SPILLED), RELAXED))
        set_table_count(object, left, 0);
}

bool count_retain(id object)
{
    for (count_t count; (count = count_of(object)).word; spill(object, count)) {
        if (count_add_one(count)) return true;
        if (!(LOAD(*count.word, RELAXED) & ISA_ALIVE)) return false;
    }
    return add_in_table(object, 1);
}

// libobjc2 survives this, so GNUstep's own libraries do it unawares. To stop would lose the user's
// work.
SLOW_PATH void report_freed_object(id object, const char *fault)
{
    static bool was_reported;
    uintptr_t isa = isa_load(object);
    const char *name = isa ? class_getName(isa_class(isa)) : "the object at";
    if (isa & ISA_PACKED) fatal("%s %p was %s", name, (void *)object, fault);
    if (!__atomic_exchange_n(&was_reported, true, __ATOMIC_RELAXED))
        inform(
            "%s %p was %s. That is ignored, and will not be reported again. To find the culprit, "
            "run the program in a debugger with OBJRO_ZOMBIES=1",
            name, (void *)object, fault);
}

static bool release_in_word(id object, count_t count)
{
    for (;; count.value = LOAD(*count.word, ACQUIRE)) {
        if (unlikely(count.value & ISA_FREED)) report_freed_object(object, "over-released");
        if (!(count.value & ISA_ALIVE)) return false;
        bool is_last = count.value < 2 * ISA_ONE;
        if (is_last && count.value & ISA_SPILLED)
            take_back(object, count);
        else if (count_replace(count, count.value - ISA_ONE - (is_last ? ISA_ALIVE : 0), ACQ_REL))
            return is_last;
    }
}

bool count_release(id object)
{
    count_t count = count_of(object);
    tsan_release(object);
    bool was_last = count.word ? release_in_word(object, count) : add_in_table(object, -1) == 1;
    if (was_last) tsan_acquire(object);
    return was_last;
}

bool count_is_dying(id object)
{
    count_t count = count_of(object);
    if (likely(count.word)) return !(count.value & ISA_ALIVE);
    Class cls = (Class)isa_load(object);
    if (!cls || !class_is_realized(cls) || !(class_flags(cls) & RW_RAW_SIDE_DATA)) return false;
    HOLD(count_lock);
    return table_count(object, 1) == 0;
}

void count_forget(id object)
{
    HOLD(count_lock);
    map_remove(&table, (uintptr_t)object);
}

uintptr_t _objc_rootRetainCount(id object)
{
    if (!is_in_memory(object)) return object ? UINTPTR_MAX : 0;
    count_t count = count_of(object);
    if (likely(count.word && !(count.value & ISA_SPILLED))) return count.value / ISA_ONE;
    Class cls = class_of(object);
    if (cls && class_record(cls)->flags & RO_META) return UINTPTR_MAX;
    HOLD(count_lock);
    if (!count.word) return table_count(object, 1);
    return LOAD(*count.word, RELAXED) / ISA_ONE + table_count(object, 0);
}

bool _objc_rootIsDeallocating(id object)
{
    return is_in_memory(object) && count_is_dying(object);
}

bool _objc_rootTryRetain(id object)
{
    return is_in_memory(object) ? count_retain(object) : object != nil;
}
