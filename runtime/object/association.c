// Associated objects. They live in their owner's side data, under its stripe.
#include "runtime/class/hooks.h"
#include "runtime/dispatch/send.h"
#include "runtime/object/retain.h"
#include "runtime/object/side_data.h"
#include "runtime/support/memory.h"

#include <objro/spi.h>

enum {
    SETTER_RETAINS = 1,
    SETTER_COPIES = 2,
    GETTER_RETAINS = 1 << 8,
    SYSTEM_OBJECT = 1 << 16, // released last, and only with its object
};

typedef struct association {
    id value;
    objc_AssociationPolicy policy;
    struct association *next; // once detached
} association_t;

// The reference to release once the stripe is unlocked, or nil.
static id reference_to_release(stripe_t *stripe, const association_t *association)
{
    return association->policy & SETTER_RETAINS ? stripe_take_reference(stripe, association->value)
                                                : nil;
}

static id take_value(id value, objc_AssociationPolicy policy)
{
    if (!(policy & SETTER_COPIES)) return policy & SETTER_RETAINS ? retain_to_keep(value) : value;
    runtime_start();
    return SEND(id, value, copy);
}

void objc_setAssociatedObject(id object, const void *key, id value, objc_AssociationPolicy policy)
{
    if (!object) return;
    value = take_value(value, policy);
    if (value) side_data_note(object);

    stripe_t *stripe = stripe_lock(object);
    side_data_t *data = value ? side_data_make(stripe, object) : side_data_find(stripe, object);
    association_t *association = data ? map_get(&data->associations, (uintptr_t)key) : NULL;
    id old = association ? reference_to_release(stripe, association) : nil;
    if (value) {
        if (!association)
            map_put(&data->associations, (uintptr_t)key,
                    association = must_have(malloc(sizeof *association)));
        *association = (association_t){value, policy, NULL};
    } else if (association) {
        free(map_remove(&data->associations, (uintptr_t)key));
        side_data_trim(stripe, object, data);
    }
    lock_release(&stripe->lock);
    objc_release(old);
}

// The value is retained and autoreleased if its policy has any of the given bits.
static inline id get_value(id object, const void *key, objc_AssociationPolicy retained_if)
{
    if (is_in_memory(object) ? !object_may_have_side_data(object) : !object) return nil;
    stripe_t *stripe = stripe_lock(object);
    const side_data_t *data = side_data_find(stripe, object);
    const association_t *association = data ? map_get(&data->associations, (uintptr_t)key) : NULL;
    id value = association ? association->value : nil;
    if (value && association->policy & retained_if)
        return objc_autorelease(
            stripe_unlock_and_retain(stripe, value, FAST_RETAIN_RELEASE, NULL, NULL));
    lock_release(&stripe->lock);
    return value;
}

id objc_getAssociatedObject(id object, const void *key)
{
    return get_value(object, key, GETTER_RETAINS);
}

id association_get_held(id object, const void *key)
{
    return get_value(object, key, SETTER_RETAINS);
}

static void release_list(association_t *list)
{
    while (list) {
        association_t first = *list;
        free(list);
        objc_release(first.value);
        list = first.next;
    }
}

void associations_remove(id object, bool all)
{
    association_t *ordinary = NULL, *system = NULL;
    stripe_t *stripe = stripe_lock(object);
    side_data_t *data = side_data_find(stripe, object);
    if (data) {
        map_t detached = data->associations;
        data->associations = (map_t){0};
        MAP_EACH (entry, &detached) {
            association_t *association = entry->value;
            association_t **list = association->policy & SYSTEM_OBJECT ? &system : &ordinary;
            if (list == &system && !all) {
                map_put(&data->associations, entry->key, association);
                continue;
            }
            association->value = reference_to_release(stripe, association);
            association->next = *list;
            *list = association;
        }
        map_clear(&detached);
        side_data_trim(stripe, object, data);
    }
    lock_release(&stripe->lock);
    release_list(ordinary);
    release_list(system);
}

void objc_removeAssociatedObjects(id object)
{
    if (object) associations_remove(object, false);
}
