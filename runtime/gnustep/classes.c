// What GNUstep asks of classes and of the runtime as a whole.
#include "runtime/gnustep/classes.h"

#include "loader/format/encoding.h"
#include "runtime/class/class_of.h"
#include "runtime/class/hooks.h"
#include "runtime/class/realize.h"
#include "runtime/dispatch/initialize.h"
#include "runtime/gnustep/api.h"
#include "runtime/object/tagged.h"
#include "runtime/support/memory.h"

#include <objro/category.h>
#include <stdio.h>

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

// A block is called with itself and the receiver, where a method has the receiver and a selector.
char *block_copyIMPTypeEncoding_np(id block)
{
    signature_t at = {.rest = block_getType_np(block)};
    if (!at.rest || !signature_next(&at)) return NULL;
    const char *types = at.type, *arguments = at.rest;
    signature_next(&at); // the block itself
    if (!signature_next(&at) || *at.type != _C_ID) return NULL;
    char *result;
    if (asprintf(&result, "%.*s@0:8%s", (int)(arguments - types), types, at.rest) < 0)
        out_of_memory();
    return result;
}

unsigned method_get_number_of_arguments(Method method)
{
    return method_getNumberOfArguments(method);
}

int objc_set_apple_compatible_objcxx_exceptions(int setting)
{
    static int present = 1;
    return __atomic_exchange_n(&present, setting, __ATOMIC_RELAXED);
}

void objc_setDeveloperMode_np(enum objc_developer_mode_np mode)
{
    if (mode != objc_developer_mode_user) inform("%s: classes cannot be reloaded", __func__);
}

void objro_require_capability(int capability, const char *name)
{
    if (!objc_test_capability(capability)) fatal("this runtime lacks %s", name);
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
