// What GNUstep asks of classes and of the runtime as a whole.
#include "runtime/gnustep/classes.h"

#include "runtime/class/class_of.h"
#include "runtime/class/hooks.h"
#include "runtime/class/realize.h"
#include "runtime/dispatch/initialize.h"
#include "runtime/gnustep/api.h"
#include "runtime/object/tagged.h"
#include "runtime/reflect/hierarchy.h"

#include <objro/category.h>

void (*_objc_load_callback)(Class cls, struct objc_category *category);

CLASS_SYMBOL(NSBlock);

void gnustep_announce_image(const header_t *header)
{
    void (*callback)(Class, Category) = LOAD(_objc_load_callback, RELAXED);
    if (likely(!callback)) return;
    SPAN_EACH (class_pair_t, pair, &header->classes)
        if (!class_is_absent(&pair->cls)) callback(ro_object(&pair->cls), NULL);
    SPAN_EACH (category_t, category, &header->categories) {
        Class cls = category_getClass((Category)category);
        if (cls) callback(cls, (Category)category);
    }
}

// <objro/gnustep.h> gives this the symbol objro_gnustep_class_conforms.
BOOL class_conformsToProtocol(Class cls, Protocol *protocol)
{
    return class_inherits_protocol(cls, protocol);
}

void objc_send_initialize(id object)
{
    Class cls = class_realize(class_of(object));
    if (cls) class_initialize(cls);
}

BOOL objc_registerSmallObjectClass_np(Class cls, uintptr_t tag)
{
    return tag <= OBJC_SMALL_OBJECT_MASK && tagged_register_low_bits(tag, cls);
}

// Base adds its methods for blocks to _NSBlock. NSBlock goes below that, so that its own counting
// methods stay in force.
BOOL objc_create_block_classes_as_subclasses_of(Class superclass)
{
    Class cls = superclass ? objc_allocateClassPair(superclass, "_NSBlock", 0) : Nil;
    if (!cls) return NO;
    objc_registerClassPair(cls);
    class_setSuperclass(&NSBlock_class, cls);
    return YES;
}

const char *block_getType_np(const void *block)
{
    return _Block_signature((void *)block);
}

int objc_test_capability(int capability)
{
    switch (capability) {
    case OBJC_CAP_EXCEPTIONS:
    case OBJC_CAP_SYNCRONIZE:
    case OBJC_CAP_PROPERTIES:
    case OBJC_CAP_PROPERTY_INTROSPECTION:
    case OBJC_CAP_OPTIONAL_PROTOCOLS:
    case OBJC_CAP_NONFRAGILE_IVARS:
    case OBJC_UNIFIED_EXCEPTION_MODEL:
    case OBJC_CAP_ARC:
    case OBJC_CAP_ASSOCIATED_REFERENCES:
    case OBJC_CAP_SMALL_OBJECTS:
    case OBJC_ARC_AUTORELEASE_DEBUG:
        return 1;
    default:
        return 0;
    }
}
