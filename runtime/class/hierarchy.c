// A class's place among the others, and its version.
#include "runtime/class/hierarchy.h"

#include "runtime/class/ext.h"
#include "runtime/class/initialize.h"
#include "runtime/class/realize.h"
#include "runtime/class/traits.h"
#include "runtime/class/tree.h"
#include "runtime/dispatch/invalidate.h"

BOOL class_isMetaClass(Class cls)
{
    return cls && objro_class_ro(cls)->flags & RO_META;
}

static SLOW_PATH Class superclass_of_clean(Class cls)
{
    const class_ro_t *ro = objro_class_ro(cls);
    if (class_is_realized(cls)) return class_superclass(cls);
    const class_pair_t *pair = ro_pair(ro);
    // Libraries can be rebuilt into a cycle, which the caller's walk would never leave.
    if (class_ref_import(&pair->cls.superclass)) class_root(cls);
    Class superclass = class_ref_resolve(&pair->cls.superclass);
    if (ro == &pair->cls) return superclass;
    return pair->cls.superclass ? object_getClass((id)superclass) : ro_object(&pair->cls);
}

Class objro_class_superclass(Class cls)
{
    if (!cls) return Nil;
    return likely(class_is_realized(cls)) ? class_superclass(cls) : superclass_of_clean(cls);
}

Class class_getSuperclass(Class cls)
{
    return objro_class_superclass(cls);
}

BOOL class_is_or_inherits(Class cls, Class ancestor)
{
    while (cls && cls != ancestor)
        cls = class_getSuperclass(cls);
    return cls != Nil;
}

BOOL class_inherits_protocol(Class cls, Protocol *protocol)
{
    while (cls && !class_conformsToProtocol(cls, protocol))
        cls = class_getSuperclass(cls);
    return cls != Nil;
}

static void reparent(Class cls, Class superclass)
{
    tree_unlink(cls);
    STORE(cls->superclass, superclass, RELEASE);
    tree_link(cls);
    traits_add(cls, class_flags(superclass) & RW_TRAITS);
    invalidate_tree(cls, NULL);
}

Class class_setSuperclass(Class cls, Class superclass)
{
    if (!class_realize(cls) || !class_realize(superclass)) return Nil;
    const char *name = class_getName(cls), *superclass_name = class_getName(superclass);
    if ((class_flags(cls) | class_flags(superclass)) & RW_META)
        fatal("class_setSuperclass(%s, %s) was given a metaclass", name, superclass_name);
    // No later message would do it, and the superclass's methods are about to be reachable.
    if (class_flags(cls) & RW_INITIALIZE_RAN) class_initialize(superclass);
    HOLD(runtime_lock);
    if (class_descends_from(superclass, cls))
        fatal("%s cannot inherit from %s: that makes a cycle", name, superclass_name);

    Class old = cls->superclass;
    reparent(cls, superclass);
    reparent(cls->isa, superclass->isa);
    if (cls->isa->isa == superclass->isa->isa) return old;
    CLASS_TREE_EACH (meta, cls->isa)
        STORE(meta->isa, superclass->isa->isa, RELEASE);
    return old;
}

int class_getVersion(Class cls)
{
    if (!cls || !objro_class_ro(cls)) return 0;
    HOLD(runtime_lock);
    return class_is_realized(cls) && class_ext(cls) ? class_ext(cls)->version : 0;
}

void class_setVersion(Class cls, int version)
{
    if (version == class_getVersion(cls) || !class_realize(cls)) return;
    HOLD(runtime_lock);
    class_extend(cls, EXTENDED_BY_VERSION)->version = version;
}
