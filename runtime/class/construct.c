// Gives a class made at run time a record, and realizes it like any other.
#include "runtime/class/construct.h"

#include "loader/format/hash.h"
#include "runtime/class/cache.h"
#include "runtime/class/change.h"
#include "runtime/class/ext.h"
#include "runtime/class/made.h"
#include "runtime/class/names.h"
#include "runtime/class/realize.h"
#include "runtime/class/traits.h"
#include "runtime/class/tree.h"
#include "runtime/support/arena.h"

// The objects of made classes and metaclasses, as a set.
static map_t made_objects;

static bool can_have_subclass(Class superclass)
{
    if (superclass && class_flags(superclass) & (RW_UNREGISTERED | RW_META)) return false;
    unsigned depth = 0;
    for (Class above = superclass; above; above = above->superclass)
        if (++depth == HIERARCHY_DEPTH_LIMIT) return false;
    return true;
}

static void take_object(Class cls)
{
    // Other threads may be reading the zeros of a block's class, so those are left alone.
    static const struct objc_class zeros;
    if (memcmp(cls, &zeros, sizeof zeros) != 0) *cls = zeros;
    map_put(&made_objects, (uintptr_t)cls, cls);
}

bool class_construct(Class cls, Class meta, Class superclass, const char *name, Class like)
{
    assert_locked(runtime_lock);
    if (!can_have_subclass(superclass) || !class_claim_name(name, cls)) return false;
    uint32_t start = superclass ? class_rw(superclass)->instance_size : 0;
    class_ro_t bare = {superclass ? 0 : RO_ROOT, start,
                       .instance_size = superclass ? start : sizeof(Class)};
    made_t *made = made_create(like ? class_ro(like) : &bare, name, 0, 0);
    if (like) {
        made->pair.cls.instance_start = class_instance_start(like);
        made->pair.cls.instance_size = class_rw(like)->instance_size;
    }
    made->cls = cls;
    made->meta = meta;
    take_object(cls);
    take_object(meta);
    class_pair_realize(&made->pair, superclass, RW_UNREGISTERED | RW_LOADED);
    return true;
}

void class_register(Class cls)
{
    __atomic_fetch_and(&class_rw(class_own_meta(cls))->flags, ~RW_UNREGISTERED, __ATOMIC_RELEASE);
    __atomic_fetch_and(&class_rw(cls)->flags, ~RW_UNREGISTERED, __ATOMIC_RELEASE);
    traits_refresh(cls);
    map_clear(&ro_made(class_ro(cls))->ivar_names);
}

static void tear_down(Class cls)
{
    tree_unlink(cls);
    cache_free(cls);
    if (class_ext(cls)) ext_free(class_ext(cls));
    map_remove(&made_objects, (uintptr_t)cls);
}

static Class any_subclass(const made_t *made)
{
    // A root class's metaclass is among its children.
    Class subclass = class_rw(made->cls)->first_subclass;
    if (subclass == made->meta) subclass = class_rw(subclass)->next_sibling;
    return subclass ?: class_rw(made->meta)->first_subclass;
}

void class_destruct(Class cls)
{
    made_t *made = ro_made(class_ro(cls));
    uint64_t name = name_hash(class_ro_name(cls));
    if (map_get(&made_classes, name) == cls) map_remove(&made_classes, name);
    // The class loses its name, but its memory stays for the sake of the subclass.
    if (any_subclass(made)) {
        inform("objc_disposeClassPair: %s still has subclasses, such as %s", class_ro_name(cls),
               class_ro_name(any_subclass(made)));
        return;
    }
    count_change(); // the next class may have the same address
    tear_down(made->meta);
    tear_down(cls);
    arena_give(ARENA_RECORDS, class_rw(cls), 2 * sizeof(class_rw_t));
    *cls = *made->meta = (struct objc_class){0};
    if (made->objects_size) arena_give(ARENA_RECORDS, cls, made->objects_size);
    made_free(made);
}

bool is_class_address(const void *address)
{
    // Frameworks change the class of each collection that they make immutable. A compiled class is
    // never freed, so those that were found need not be searched for again.
    static const void *found[64];
    const void **place = &found[spread((uintptr_t)address) >> 58];
    if (likely(address && LOAD(*place, RELAXED) == address)) return true;
    if (packed_class_ro(address)) {
        STORE(*place, address, RELAXED);
        return true;
    }
    HOLD(runtime_lock);
    return map_get(&made_objects, (uintptr_t)address);
}
