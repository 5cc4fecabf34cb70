// A class's place among the others, and its version.
#include "runtime/reflect/hierarchy.h"

#include "runtime/class/ext.h"
#include "runtime/class/realize.h"
#include "runtime/dispatch/initialize.h"

static NOINLINE BOOL clean_class_is_meta(Class cls)
{
    return objro_class_ro(cls)->flags & RO_META;
}

BOOL class_isMetaClass(Class cls)
{
    if (!cls) return NO;
    uintptr_t data = LOAD(cls->data, ACQUIRE);
    return likely(data) ? (data & DATA_META) != 0 : clean_class_is_meta(cls);
}

Class class_getSuperclass(Class cls)
{
    if (!cls) return Nil;
    Class superclass = class_superclass(cls); // 0 in a clean class, and in a root
    if (likely(superclass)) return superclass;
    return class_is_realized(cls) ? class_superclass(cls) : clean_class_superclass(cls);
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

Class class_setSuperclass(Class cls, Class superclass)
{
    if (!cls || class_is_absent(objro_class_ro(cls)) || !class_realize(superclass)) return Nil;
    const char *name = class_getName(cls), *superclass_name = class_getName(superclass);
    if (class_isMetaClass(cls) != class_isMetaClass(superclass))
        fatal("class_setSuperclass(%s, %s) was given one metaclass", name, superclass_name);
    // A class and its metaclass move together.
    if (class_isMetaClass(cls)) {
        Class old = class_getSuperclass(cls);
        class_setSuperclass(class_nonmeta(class_realize(cls)), class_nonmeta(superclass));
        return old;
    }
    // No later message would do it, and the superclass's methods are about to be reachable.
    if (class_is_realized(cls) && class_flags(cls) & RW_INITIALIZE_RAN)
        class_initialize(superclass);
    Class old = class_getSuperclass(cls);
    const class_ro_t *ro = objro_class_ro(cls);

    HOLD(runtime_lock);
    if (class_descends_from(superclass, cls))
        fatal("%s cannot inherit from %s: that makes a cycle", name, superclass_name);
    if (class_is_realized(cls)) {
        old = cls->superclass;
        class_reparent(cls, superclass);
    } else {
        // It has no instances yet, so its ivars can still move clear of the new superclass's.
        class_pair_realize(ro_pair(ro), superclass, 0);
    }
    return old;
}

int class_getVersion(Class cls)
{
    if (!cls) return 0;
    const class_ro_t *ro = objro_class_ro(cls);
    HOLD(runtime_lock);
    return class_is_realized(cls) && class_ext(cls) ? class_ext(cls)->version : first_version(ro);
}

void class_setVersion(Class cls, int version)
{
    if (version == class_getVersion(cls) || !class_realize(cls)) return;
    HOLD(runtime_lock);
    class_extend(cls, EXTENDED_BY_VERSION)->version = version;
}
