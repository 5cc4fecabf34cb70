// Makes blocks objects. NSBlock has every method, so a thread that meets one of its three
// subclasses while another is still registering it finds nothing missing.
#include "runtime/blocks/classes.h"

#include "runtime/blocks/block.h"
#include "runtime/support/fatal.h"
#include "runtime/support/lock.h"

#include <objro/spi.h>
#include <pthread.h>

void *_NSConcreteGlobalBlock[32], *_NSConcreteMallocBlock[32], *_NSConcreteStackBlock[32];

extern struct objc_class root_class __asm__("OBJC_CLASS_$_NSObject");
static Class base_class;

static void *retain(block_t *self)
{
    return block_is_on_stack(self) ? self : _Block_copy(self);
}

// A pool would outlive a stack block.
static void *autorelease(block_t *self)
{
    return self->flags & BLOCK_ON_HEAP ? _objc_rootAutorelease((id)self) : (id)self;
}

static uintptr_t retain_count(block_t *self)
{
    return self->flags & BLOCK_ON_HEAP ? LOAD(self->count, RELAXED) & ~BLOCK_DYING : 1;
}

static BOOL allows_weak_reference(block_t *self)
{
    return !_Block_isDeallocating(self);
}

static BOOL retain_weak_reference(block_t *self)
{
    return _Block_tryRetain(self);
}

#define ADD(name, function, types) \
    class_addMethod(base_class, sel_registerName(name), (IMP)(function), types)

static void build_base(void)
{
    base_class = objc_allocateClassPair(&root_class, "NSBlock", 0);
    if (!base_class) fatal("cannot make blocks objects: a class is already named NSBlock");
    ADD("retain", retain, "@16@0:8");
    ADD("release", _Block_release, "Vv16@0:8");
    ADD("autorelease", autorelease, "@16@0:8");
    ADD("retainCount", retain_count, "Q16@0:8");
    ADD("copy", _Block_copy, "@16@0:8");
    ADD("copyWithZone:", _Block_copy, "@24@0:8^{_NSZone=}16");
    ADD("allowsWeakReference", allows_weak_reference, "c16@0:8");
    ADD("retainWeakReference", retain_weak_reference, "c16@0:8");
    objc_registerClassPair(base_class);
}

// The metaclass lives apart: a framework that preempts the symbol may give it less room.
static void build(void *storage, void *metaclass, const char *name)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, build_base);
    if (!objc_initializeClassPair(base_class, name, storage, metaclass))
        fatal("cannot make blocks objects: a class is already named %s", name);
    objc_registerClassPair(storage);
}

#define BUILDER(kind)                                                       \
    static pthread_once_t once_##kind = PTHREAD_ONCE_INIT;                  \
    static void build_##kind(void)                                          \
    {                                                                       \
        static void *metaclass[16];                                         \
        build(_NSConcrete##kind##Block, metaclass, "__NS" #kind "Block__"); \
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
