// Reading, writing and copying an object's ivars, each with the ownership that it was declared
// with.
#include "runtime/class/class_of.h"
#include "runtime/class/realize.h"
#include "runtime/reflect/ivar.h"

#include <objro/spi.h>
#include <string.h>

typedef enum { OWNERSHIP_UNKNOWN, STRONG, WEAK, UNRETAINED } ownership_t;

// Each byte of a layout is a number of words to skip, above a number of words that it lists.
static bool layout_lists(const rel_t *field, size_t word)
{
    for (const uint8_t *layout = rel_follow(field); layout && *layout; layout++) {
        size_t skipped = *layout >> 4, listed = *layout & 15;
        if (word < skipped + listed) return word >= skipped;
        word -= skipped + listed;
    }
    return false;
}

static ownership_t ownership_at(Class cls, size_t offset)
{
    while (class_superclass(cls) && offset < class_instance_start(cls))
        cls = class_superclass(cls);
    const class_ro_t *ro = class_ro(cls);
    if (!(ro->flags & (RO_IS_ARC | RO_HAS_WEAK_WITHOUT_ARC))) return OWNERSHIP_UNKNOWN;
    size_t word = offset / sizeof(id) - (class_instance_start(cls) + sizeof(id) - 1) / sizeof(id);
    if (layout_lists(&ro->ivar_layout, word)) return STRONG;
    if (layout_lists(&ro->weak_ivar_layout, word)) return WEAK;
    return ro->flags & RO_IS_ARC ? UNRETAINED : OWNERSHIP_UNKNOWN;
}

static ownership_t ownership_of(id object, Ivar ivar)
{
    return ownership_at(class_ready(object_getClass(object)), ivar_getOffset(ivar));
}

bool ivar_is_strong(id object, Ivar ivar)
{
    return ownership_of(object, ivar) == STRONG;
}

static id *place_of(id object, Ivar ivar)
{
    return (id *)((char *)object + ivar_getOffset(ivar));
}

id object_getIvar(id object, Ivar ivar)
{
    if (!is_in_memory(object) || !ivar) return nil;
    if (ivar_getOffset(ivar) == 0) return (id)object_getClass(object);
    return ownership_of(object, ivar) == WEAK ? objc_loadWeak(place_of(object, ivar))
                                              : *place_of(object, ivar);
}

static void set_ivar(id object, Ivar ivar, id value, ownership_t otherwise)
{
    if (!is_in_memory(object) || !ivar) return;
    ownership_t ownership = ownership_of(object, ivar);
    if (ownership == OWNERSHIP_UNKNOWN) ownership = otherwise;
    if (ivar_getOffset(ivar) == 0)
        object_setClass(object, (Class)value);
    else if (ownership == WEAK)
        objc_storeWeak(place_of(object, ivar), value);
    else if (ownership == STRONG)
        objc_storeStrong(place_of(object, ivar), value);
    else
        *place_of(object, ivar) = value;
}

void object_setIvar(id object, Ivar ivar, id value)
{
    set_ivar(object, ivar, value, UNRETAINED);
}

void object_setIvarWithStrongDefault(id object, Ivar ivar, id value)
{
    set_ivar(object, ivar, value, STRONG);
}

Ivar ivar_of_object(id object, const char *name)
{
    return is_in_memory(object) ? class_getInstanceVariable(object_getClass(object), name) : NULL;
}

Ivar object_getInstanceVariable(id object, const char *name, void **value)
{
    Ivar ivar = ivar_of_object(object, name);
    if (value) *value = object_getIvar(object, ivar);
    return ivar;
}

Ivar object_setInstanceVariable(id object, const char *name, void *value)
{
    Ivar ivar = ivar_of_object(object, name);
    object_setIvar(object, ivar, value);
    return ivar;
}

Ivar object_setInstanceVariableWithStrongDefault(id object, const char *name, void *value)
{
    Ivar ivar = ivar_of_object(object, name);
    object_setIvarWithStrongDefault(object, ivar, value);
    return ivar;
}

id object_copy(id object, size_t extraBytes)
{
    if (!is_in_memory(object)) return object;
    Class cls = class_ready(object_getClass(object));
    if (!cls) return nil;
    if (class_flags(cls) & RW_SWIFT)
        fatal("object_copy cannot copy a Swift %s", class_getName(cls));
    id copy = class_createInstance(cls, extraBytes);
    if (!copy) return nil;
    size_t size = class_instance_size(cls);
    id *to = (id *)copy, *from = (id *)object;
    for (size_t word = 1; word < size / sizeof(id); word++) {
        ownership_t ownership = ownership_at(cls, word * sizeof(id));
        if (ownership == WEAK)
            objc_copyWeak(&to[word], &from[word]);
        else
            to[word] = ownership == STRONG ? objc_retain(from[word]) : from[word];
    }
    memcpy((char *)copy + size, (char *)object + size, extraBytes);
    return copy;
}
