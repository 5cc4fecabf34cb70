// Calls that compilers emit in place of messages. Each skips the message if NSObject's own method
// would answer it.
#include "runtime/class/hooks.h"
#include "runtime/class/realize.h"
#include "runtime/dispatch/initialize.h"
#include "runtime/dispatch/miss.h"
#include "runtime/dispatch/send.h"
#include "runtime/object/instance.h"

#include <objro/spi.h>

// The receiver's class, if it has the FAST_ flags. Otherwise Nil, and the message must be sent. A
// class object is asked through its present isa, so a mock's metaclass or a proxy is obeyed.
static inline Class fast_class_of(id receiver, uint8_t flags)
{
    Class cls = is_in_memory(receiver) ? isa_class(isa_load(receiver)) : Nil;
    return likely(cls && class_is_fast(cls, flags)) ? cls : Nil;
}

// `sels` is filled in when the runtime starts, and any of these may be the first call.
#define SEND_INSTEAD(result, receiver, field) (runtime_start(), SEND(result, receiver, field))
#define SEND_INSTEAD_WITH(result, receiver, field, argument) \
    (runtime_start(), SEND_WITH(result, receiver, field, argument))

static id cannot_allocate(Class cls)
{
    fatal("an instance of %s could not be allocated", class_getName(cls));
}
static id (*bad_alloc_handler)(Class) = cannot_allocate;

void _objc_setBadAllocHandler(id (*handler)(Class cls))
{
    STORE(bad_alloc_handler, handler ? handler : cannot_allocate, RELEASE);
}

NOINLINE id _objc_rootAllocWithZone(Class cls, void *zone)
{
    (void)zone;
    id object = class_createInstance(cls, 0);
    return likely(object) || !cls ? object : LOAD(bad_alloc_handler, ACQUIRE)(cls);
}

static inline id allocate_plainly(Class cls)
{
    id object = spare_instance(cls);
    return likely(object) ? object : _objc_rootAllocWithZone(cls, NULL);
}

id _objc_rootAlloc(Class cls)
{
    return fast_class_of((id)cls, FAST_ALLOC) ? allocate_plainly(cls)
                                              : SEND_INSTEAD_WITH(id, cls, allocWithZone, NULL);
}

id objc_allocWithZone(Class cls) __attribute__((alias("_objc_rootAlloc")));

// A class's first +alloc runs +initialize. That is done here, so that a class that turns out to
// allocate plainly needs no cache for its metaclass.
static NOINLINE id alloc_slowly(Class cls)
{
    runtime_start();
    Class meta = class_ready(class_of((id)cls));
    if (!meta) return SEND(id, cls, alloc);
    class_initialize(meta);
    return fast_class_of((id)cls, FAST_ALLOC)
               ? allocate_plainly(cls)
               : send_to_class_of((id)cls, class_of((id)cls), sels.alloc);
}

id objc_alloc(Class cls)
{
    Class meta = fast_class_of((id)cls, 0);
    if (unlikely(!meta)) return alloc_slowly(cls);
    if (likely(class_is_fast(meta, FAST_ALLOC))) return allocate_plainly(cls);
    return likely(cache_exists(meta)) ? send_to_class_of((id)cls, meta, sels.alloc)
                                      : alloc_slowly(cls);
}

static NOINLINE id alloc_then_init(Class cls)
{
    id object = objc_alloc(cls);
    Class made = fast_class_of(object, 0);
    if (unlikely(!made)) return SEND(id, object, init);
    return class_is_fast(made, FAST_INIT) ? object : send_to_class_of(object, made, sels.init);
}

id objc_alloc_init(Class cls)
{
    bool is_plain = fast_class_of((id)cls, FAST_ALLOC) && class_is_fast(cls, FAST_INIT);
    id object = likely(is_plain) ? spare_instance(cls) : nil;
    return likely(object) ? object : alloc_then_init(cls);
}

id objc_opt_new(Class cls)
{
    return fast_class_of((id)cls, FAST_CORE) ? objc_alloc_init(cls) : SEND_INSTEAD(id, cls, new);
}

id objc_opt_self(id object)
{
    return fast_class_of(object, FAST_CORE) ? object : SEND_INSTEAD(id, object, self);
}

Class objc_opt_class(id object)
{
    Class cls = fast_class_of(object, FAST_CORE);
    if (!cls) return SEND_INSTEAD(Class, object, class);
    return class_flags(cls) & RW_META ? (Class)object : cls;
}

BOOL objc_opt_isKindOfClass(id object, Class ancestor)
{
    Class cls = fast_class_of(object, FAST_CORE);
    return cls ? class_descends_from(cls, ancestor)
               : SEND_INSTEAD_WITH(BOOL, object, isKindOfClass, ancestor);
}

BOOL objc_opt_respondsToSelector(id object, SEL name)
{
    Class cls = fast_class_of(object, FAST_CORE);
    if (!cls) return SEND_INSTEAD_WITH(BOOL, object, respondsToSelector, name);
    return name && imp_look_up(cls, name);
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
