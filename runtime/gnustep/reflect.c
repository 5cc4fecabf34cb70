// libobjc2's meanings for the calls that look at classes and change them. <objro/meanings.h> leads
// its callers here.
#include "runtime/class/class_of.h"
#include "runtime/class/realize.h"
#include "runtime/class/traits.h"
#include "runtime/dispatch/forward.h"
#include "runtime/dispatch/initialize.h"
#include "runtime/dispatch/search.h"
#include "runtime/gnustep/api.h"
#include "runtime/reflect/hierarchy.h"
#include "runtime/reflect/property.h"
#include "runtime/support/memory.h"

// These four ask no resolver. Base does that itself, where it sees fit.

static NOINLINE BOOL responds_in_general(Class cls, SEL sel)
{
    return sel && imp_if_any(cls, sel);
}

EXPORT BOOL class_respondsToSelector_gnustep(Class cls, SEL sel)
{
    if (unlikely(!cls)) return NO;
    return likely(cache_peek(cls, sel)) ? YES : responds_in_general(cls, sel);
}

EXPORT Method class_getInstanceMethod_gnustep(Class cls, SEL sel)
{
    return cls && sel ? method_if_any(cls, sel) : NULL;
}

EXPORT Method class_getClassMethod_gnustep(Class cls, SEL sel)
{
    if (!class_realize(cls)) return NULL;
    return class_getInstanceMethod_gnustep(class_flags(cls) & RW_META ? cls : class_of((id)cls),
                                           sel);
}

static NOINLINE IMP implementation_in_general(Class cls, SEL sel)
{
    if (!sel || !class_ready(cls)) return NULL;
    if (!cache_exists(cls)) class_initialize(cls);
    tsan_acquire(&cls->buckets);
    return imp_if_any(cls, sel) ?: gnustep_forwarder();
}

EXPORT IMP class_getMethodImplementation_gnustep(Class cls, SEL sel)
{
    return likely(cls) ? cache_peek(cls, sel) ?: implementation_in_general(cls, sel) : NULL;
}

// It searches the class's ancestors too.
EXPORT BOOL objro_gnustep_class_conforms(Class cls, Protocol *protocol)
{
    return class_inherits_protocol(cls, protocol);
}

// An ancestor's property of the same name does not stop it.
EXPORT BOOL class_addProperty_gnustep(Class cls, const char *name,
                                      const objc_property_attribute_t *attributes, unsigned count)
{
    return property_add_to_class(cls, name, attributes, count, UNLESS_OWN);
}

EXPORT Class objc_allocateClassPair_gnustep(Class superclass, const char *name, size_t extraBytes)
{
    Class cls = objc_allocateClassPair(superclass, name, extraBytes);
    if (!cls || superclass) return cls;
    HOLD(runtime_lock);
    traits_add(cls, RW_GNUSTEP);
    return cls;
}
