// Calls that compilers emit in place of messages. Each skips the message if NSObject's own method
// would answer it.
#include "runtime/class/realize.h"
#include "runtime/dispatch/lookup.h"
#include "runtime/dispatch/selector.h"
#include "runtime/object/instance.h"
#include "runtime/process/register.h"

#include <objro/spi.h>

static id cannot_allocate(Class cls)
{
    fatal("an instance of %s could not be allocated", class_getName(cls));
}
static id (*bad_alloc_handler)(Class) = cannot_allocate;

void _objc_setBadAllocHandler(id (*handler)(Class cls))
{
    STORE(bad_alloc_handler, handler ? handler : cannot_allocate, RELEASE);
}

id _objc_rootAllocWithZone(Class cls, void *zone)
{
    (void)zone;
    id object = class_createInstance(cls, 0);
    return likely(object) || !cls ? object : LOAD(bad_alloc_handler, ACQUIRE)(cls);
}

// Whether +alloc and +allocWithZone: are NSObject's, and +initialize is over.
static bool allocates_plainly(Class cls)
{
    if (!cls || !class_ready(cls) || under_tsan()) return false;
    return (class_flags(cls->isa) & (RW_INITIALIZED | RW_CUSTOM_ALLOC)) == RW_INITIALIZED;
}

id _objc_rootAlloc(Class cls)
{
    return allocates_plainly(cls) ? _objc_rootAllocWithZone(cls, NULL)
                                  : SEND_WITH(id, cls, allocWithZone, NULL);
}

static __attribute__((noinline)) id alloc_slowly(Class cls)
{
    return allocates_plainly(cls) ? _objc_rootAllocWithZone(cls, NULL) : SEND(id, cls, alloc);
}

id objc_alloc(Class cls)
{
    id object = from_spares(cls, FAST_ALLOC);
    if (likely(object)) return object;
    bool overrides = cls && class_is_fast(cls, FAST_CREATE) && !class_is_fast(cls, FAST_ALLOC);
    return overrides ? send_to_class_of((id)cls, LOAD(cls->isa, ACQUIRE), sels.alloc)
                     : alloc_slowly(cls);
}

id objc_allocWithZone(Class cls)
{
    id object = from_spares(cls, FAST_ALLOC);
    return likely(object) ? object : _objc_rootAlloc(cls);
}

static __attribute__((noinline)) id alloc_then_init(Class cls)
{
    id object = objc_alloc(cls);
    uintptr_t isa = is_in_memory(object) ? isa_load(object) : 0;
    if (unlikely(!(isa & ISA_PACKED))) return SEND(id, object, init);
    return isa_is_fast(isa, FAST_INIT) ? object
                                       : send_to_class_of(object, isa_class(isa), sels.init);
}

id objc_alloc_init(Class cls)
{
    id object = from_spares(cls, FAST_ALLOC | FAST_INIT);
    return likely(object) ? object : alloc_then_init(cls);
}

// The object's class, if that has NSObject's core methods; else Nil, ready for a message.
static Class plain_class(id object)
{
    Class cls = is_in_memory(object) ? isa_class(isa_load(object)) : Nil;
    if (likely(cls && class_is_fast(cls, FAST_CORE))) return cls;
    runtime_start();
    return Nil;
}

id objc_opt_new(Class cls)
{
    return plain_class((id)cls) ? objc_alloc_init(cls) : SEND(id, cls, new);
}

id objc_opt_self(id object)
{
    return plain_class(object) ? object : SEND(id, object, self);
}

Class objc_opt_class(id object)
{
    Class cls = plain_class(object);
    if (!cls) return SEND(Class, object, class);
    return class_flags(cls) & RW_META ? (Class)object : cls;
}

BOOL objc_opt_isKindOfClass(id object, Class ancestor)
{
    Class cls = plain_class(object);
    return cls ? class_descends_from(cls, ancestor)
               : SEND_WITH(BOOL, object, isKindOfClass, ancestor);
}

BOOL objc_opt_respondsToSelector(id object, SEL name)
{
    Class cls = plain_class(object);
    return cls ? class_respondsToSelector(cls, name)
               : SEND_WITH(BOOL, object, respondsToSelector, name);
}

id _objc_rootInit(id object)
{
    return object;
}

void _objc_rootDealloc(id object)
{
    object_dispose(object);
}

uintptr_t _objc_rootHash(id object)
{
    return (uintptr_t)object;
}
