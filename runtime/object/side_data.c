// Makes and frees the records of side data, which live in the stripes' tables.
#include "runtime/object/side_data.h"

#include "runtime/class/realize.h"
#include "runtime/dispatch/send.h"
#include "runtime/support/memory.h"

void side_data_note(id object)
{
    if (!is_in_memory(object)) return;
    count_t count = count_of(object);
    if (count.word) {
        while (!(count.value & ISA_SIDE_DATA) &&
               !count_replace(count, count.value | ISA_SIDE_DATA, RELAXED))
            ;
        return;
    }
    Class cls = class_ready(class_of(object));
    if (!cls) return;
    class_set_flags(cls, RW_RAW_SIDE_DATA);
    // Such a class frees its objects itself, and must learn to call objc_destructInstance.
    if ((class_flags(cls) & (RW_NOTES_SIDE_DATA | RW_META)) == RW_NOTES_SIDE_DATA)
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

static void free_side_data(side_data_t *data)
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
    if (data->more_weak.count || data->associations.count || data->weak_handle) return;
    free_side_data(map_remove(&stripe->side_data, (uintptr_t)object));
}

static void zero_variable(id *variable, id object)
{
    if (variable && LOAD(*variable, RELAXED) == object) STORE(*variable, nil, RELEASE);
}

static void zero_weak_references(stripe_t *stripe, id object, side_data_t *data)
{
    for (int i = 0; i < FEW_WEAK; i++) {
        zero_variable(data->few_weak[i], object);
        data->few_weak[i] = NULL;
    }
    MAP_EACH (entry, &data->more_weak)
        zero_variable(entry->value, object);
    map_clear(&data->more_weak);
    if (data->weak_handle) map_remove(&stripe->weak_handles, data->weak_handle);
    data->weak_handle = 0;
}

void side_data_clear_weak(id object)
{
    stripe_t *stripe = stripe_lock(object);
    side_data_t *data = side_data_find(stripe, object);
    if (data) {
        zero_weak_references(stripe, object, data);
        side_data_trim(stripe, object, data);
    }
    stripe_wait_for_pins(stripe, object);
    lock_release(&stripe->lock);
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
    if (data) zero_weak_references(stripe, object, data);
    stripe_wait_for_pins(stripe, object);
    lock_release(&stripe->lock);
    if (data) free_side_data(data);
    count_t count = count_of(object);
    if (!count.word || count.value & ISA_SPILLED) count_forget(object);
}
