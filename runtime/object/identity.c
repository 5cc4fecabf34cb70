// An object's class.
#include "runtime/class/realize.h"
#include "runtime/object/isa.h"
#include "runtime/object/side_data.h"
#include "runtime/object/tagged.h"

// Zero-filled memory is a clean class, or else not yet an object.
static SLOW_PATH Class class_of_zeros(id object)
{
    const class_ro_t *ro = clean_class_ro(object);
    if (!ro) return Nil;
    if (ro->flags & RO_META) ro = objro_class_ro(class_root((Class)object));
    return ro_object(&ro_pair(ro)->meta);
}

Class objro_object_class(id object)
{
    if (unlikely(!is_in_memory(object)))
        return object ? LOAD(objro_tag_classes[tag_of(object)], ACQUIRE) : Nil;
    Class cls = isa_class(isa_load(object));
    return likely(cls) ? cls : class_of_zeros(object);
}

Class object_getClass(id object)
{
    return objro_object_class(object);
}

const char *object_getClassName(id object)
{
    return class_getName(object_getClass(object));
}

BOOL object_isClass(id object)
{
    return class_isMetaClass(object_getClass(object));
}

Class object_setClass(id object, Class cls)
{
    if (!object) return Nil;
    if (!is_in_memory(object))
        fatal("the class of tagged pointer %p cannot change", (void *)object);
    if (!class_realize(cls)) fatal("%p cannot be given a class of Nil", (void *)object);
    // Zeroed statics come here in thousands, so a look at the registered images must do.
    if (!isa_load(object) && registered_class_ro(object)) class_realize((Class)object);

    uintptr_t isa = isa_load(object);
    if (isa && !(isa & ISA_PACKED) && object_may_have_side_data(object))
        class_set_flags(cls, RW_RAW_SIDE_DATA);
    while (!isa_replace(object, &isa, (isa & ~(uintptr_t)ISA_CLASS_MASK) | (uintptr_t)cls, RELEASE))
        ;
    return isa_class(isa);
}
