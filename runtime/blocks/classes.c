// Builds blocks' classes, in the storage that clang's blocks point at. They inherit every method,
// so a thread that meets one while another is still registering it finds nothing missing.
#include "runtime/blocks/classes.h"

#include "runtime/class/class.h"

#include <objro/spi.h>
#include <pthread.h>

// Weak, so that a framework's own win in a static link too.
__attribute__((weak)) void *_NSConcreteGlobalBlock[32], *_NSConcreteMallocBlock[32],
    *_NSConcreteStackBlock[32];

CLASS_SYMBOL(NSBlock);

// This runs again in a child that was forked part way through it.
static void build(void *storage, Class metaclass, const char *name)
{
    if (!class_is_realized(storage) &&
        !objc_initializeClassPair(&NSBlock_class, name, storage, metaclass))
        fatal("cannot make blocks objects: a class is already named %s", name);
    if (class_flags(storage) & RW_UNREGISTERED) objc_registerClassPair(storage);
}

// The metaclass lives apart: a framework that preempts the symbol may give it less room.
#define BUILDER(kind)                                                        \
    static pthread_once_t once_##kind = PTHREAD_ONCE_INIT;                   \
    static void build_##kind(void)                                           \
    {                                                                        \
        static struct objc_class metaclass;                                  \
        build(_NSConcrete##kind##Block, &metaclass, "__NS" #kind "Block__"); \
    }
BUILDER(Global)
BUILDER(Malloc)
BUILDER(Stack)

bool block_class_build(Class cls)
{
    if (cls == (Class)_NSConcreteGlobalBlock) return !pthread_once(&once_Global, build_Global);
    if (cls == (Class)_NSConcreteMallocBlock) return !pthread_once(&once_Malloc, build_Malloc);
    if (cls == (Class)_NSConcreteStackBlock) return !pthread_once(&once_Stack, build_Stack);
    return false;
}
