// Builds blocks' classes, in the storage that clang's blocks point at. They cannot be packed like
// others, since a program or another blocks library may supply that storage.
#include "runtime/blocks/classes.h"

#include "runtime/class/construct.h"
#include "runtime/class/hooks.h"
#include "runtime/class/realize.h"

#include <objro/spi.h>
#include <string.h>

// Weak, so that a framework's own win in a static link too.
__attribute__((weak)) void *_NSConcreteGlobalBlock[32], *_NSConcreteMallocBlock[32],
    *_NSConcreteStackBlock[32];

CLASS_SYMBOL(NSBlock);

enum { KINDS = 3 };
static const char names[KINDS][20] = {"__NSGlobalBlock__", "__NSMallocBlock__", "__NSStackBlock__"};

static Class storage_of(int kind)
{
    return (Class)(kind == 0   ? _NSConcreteGlobalBlock
                   : kind == 1 ? _NSConcreteMallocBlock
                               : _NSConcreteStackBlock);
}

static bool build_kind(int kind)
{
    // These live apart, since whoever supplies the storage may give it less room.
    static struct objc_class metaclasses[KINDS];
    Class cls = storage_of(kind), superclass = class_realize(&NSBlock_class);
    HOLD(runtime_lock);
    if (class_is_realized(cls)) return true;
    if (!class_construct(cls, &metaclasses[kind], superclass, names[kind], Nil))
        fatal("cannot make blocks objects: a class is already named %s", names[kind]);
    class_register(cls);
    return true;
}

bool block_class_build(const void *address)
{
    for (int kind = 0; kind < KINDS; kind++)
        if (address == storage_of(kind)) return build_kind(kind);
    return false;
}

bool block_class_build_named(const char *name)
{
    for (int kind = 0; kind < KINDS; kind++)
        if (strcmp(name, names[kind]) == 0) return build_kind(kind);
    return false;
}
