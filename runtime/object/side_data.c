#include "runtime/object/side_data.h"

#include "runtime/class/realize.h"
#include "runtime/dispatch/selector.h"

#include <stdlib.h>

void side_data_note_slowly(id object)
{
    uintptr_t isa = isa_load(object);
    if (isa & ISA_PACKED) {
        while (!isa_replace(object, &isa, isa | ISA_SIDE_DATA, RELAXED))
            ;
        return;
    }
    // A raw isa has no room for a flag, so its class has one.
    Class cls = class_ready(object_getClass(object));
    if (!cls) return;
    uint32_t flags = class_flags(cls);
    if (!(flags & RW_RAW_SIDE_DATA)) class_set_flags(cls, RW_RAW_SIDE_DATA);
    if ((flags & (RW_NOTES_SIDE_DATA | RW_META)) == RW_NOTES_SIDE_DATA)
        SEND(void, object, noteSideData);
}

side_data_t *side_data_make(stripe_t *stripe, id object)
{
    side_data_t *data = side_data_find(stripe, object);
    if (data) return data;
    data = must_calloc(1, sizeof *data);
    map_put(&stripe->side_data, (uintptr_t)object, data);
    return data;
}

static void discard(side_data_t *data)
{
    // Associations made while the object was being cleared are not released.
    MAP_EACH (entry, &data->associations)
        free(entry->value);
    map_clear(&data->associations);
    map_clear(&data->more_weak);
    free(data);
}

void side_data_trim(stripe_t *stripe, id object, side_data_t *data)
{
    if (is_in_memory(object) && isa_load(object) & ISA_PACKED) return;
    for (int i = 0; i < FEW_WEAK; i++)
        if (data->few_weak[i]) return;
    if (data->more_weak.count || data->associations.count) return;
    discard(map_remove(&stripe->side_data, (uintptr_t)object));
}

static void zero(id *variable, id object)
{
    if (variable && LOAD(*variable, RELAXED) == object) STORE(*variable, nil, RELEASE);
}

void side_data_clear(id object)
{
    stripe_t *stripe = stripe_lock(object);
    side_data_t *data = side_data_find(stripe, object);
    if (data && data->associations.count) {
        lock_release(&stripe->lock);
        associations_remove(object, true);
        lock_acquire(&stripe->lock);
    }
    data = map_remove(&stripe->side_data, (uintptr_t)object);
    if (data) {
        if (data->associations.count) associations_changed(stripe);
        for (int i = 0; i < FEW_WEAK; i++)
            zero(data->few_weak[i], object);
        MAP_EACH (entry, &data->more_weak)
            zero(entry->value, object);
    }
    stripe_wait_for_pins(stripe, object);
    lock_release(&stripe->lock);
    if (data) discard(data);
    if ((isa_load(object) & (ISA_PACKED | ISA_SPILLED)) != ISA_PACKED) count_forget(object);
}
