// Reads what a class's record says of it and of its ancestors, without changing its state.
#include "runtime/class/record.h"

#include "loader/process/images.h"
#include "runtime/class/hooks.h"
#include "runtime/class/replaced.h"
#include "runtime/support/arena.h"

bool weak_classes_are_absent;

static __attribute__((noreturn)) void not_a_class(const void *address)
{
    fatal("%p is not a class", address);
}

bool class_check_realized(Class cls)
{
    if (unlikely((uintptr_t)cls < 4096 || (uintptr_t)cls & ~(uintptr_t)ISA_CLASS_MASK))
        not_a_class(cls);
    if (!class_is_realized(cls)) return false;
    if (unlikely(!arena_holds(class_rw(cls)))) not_a_class(cls);
    return true;
}

const class_ro_t *packed_class_ro(const void *address)
{
    const image_t *image = images_find(address);
    return image ? image_class_ro(image, address) : NULL;
}

const class_ro_t *clean_class_ro(const void *address)
{
    const class_ro_t *ro = packed_class_ro(address);
    if (likely(ro) || build_static_object(address)) return ro;
    register_image_at(address); // its constructor may not have run yet
    return packed_class_ro(address);
}

const class_ro_t *objro_class_ro(Class cls)
{
    const class_ro_t *ro = class_check_realized(cls) ? NULL : clean_class_ro(cls);
    if (ro) return ro;
    if (!class_check_realized(cls)) not_a_class(cls);
    return class_ro(cls);
}

Class class_ref_resolve(const class_ref_t *ref)
{
    if (!*ref) return Nil;
    const import_t *import = class_ref_import(ref);
    return import ? *(Class *)rel_follow(&import->slot)
                  : rel_follow(&class_ref_local(ref)->cls.object);
}

const class_ro_t *superclass_ro(const class_ro_t *ro, unsigned depth)
{
    if (depth == HIERARCHY_DEPTH_LIMIT)
        fatal("the superclasses of %s form a cycle, or are more than %d deep",
              (const char *)rel_follow(&ro->name), HIERARCHY_DEPTH_LIMIT);
    const class_pair_t *local = class_ref_local(&ro->superclass);
    if (local) return ro_joins_framework(ro) ? ro_replacement(&local->cls) : &local->cls;
    Class superclass = class_ref_resolve(&ro->superclass);
    return superclass ? objro_class_ro(superclass) : NULL;
}

// The first realized class at or above this one, or else the topmost.
static const class_ro_t *first_realized_or_top(const class_ro_t *ro)
{
    const class_ro_t *above = &ro_pair(ro)->cls;
    for (unsigned depth = 0; above; depth++) {
        ro = above;
        above = class_is_realized(ro_object(ro)) ? NULL : superclass_ro(ro, depth);
    }
    return ro;
}

bool ancestor_is_absent(const class_ro_t *ro)
{
    const class_ro_t *top = first_realized_or_top(ro);
    return top->superclass && !class_ref_resolve(&top->superclass);
}

Class class_root(Class cls)
{
    Class top = ro_object(first_realized_or_top(objro_class_ro(cls)));
    while (class_is_realized(top) && class_superclass(top))
        top = class_superclass(top);
    return top;
}

Class clean_class_superclass(Class cls)
{
    const class_ro_t *ro = objro_class_ro(cls);
    if (class_is_realized(cls)) return class_superclass(cls);
    const class_pair_t *pair = ro_pair(ro);
    bool is_meta = ro == &pair->meta;
    if (!pair->cls.superclass) return is_meta ? ro_object(&pair->cls) : Nil;
    // Libraries can be rebuilt into a cycle, which the caller's walk would never leave. This one
    // stops the program instead.
    if (class_ref_import(&pair->cls.superclass)) first_realized_or_top(ro);
    const class_ro_t *above = superclass_ro(&pair->cls, 0);
    return !above ? Nil : ro_object(is_meta ? &ro_pair(above)->meta : above);
}
