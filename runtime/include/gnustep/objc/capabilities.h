/* Asking what the runtime can do. Each number has a macro whether or not objro can do it. */
#ifndef OBJRO_GNUSTEP_CAPABILITIES_H
#define OBJRO_GNUSTEP_CAPABILITIES_H

#include <objc/objc.h>

/* objro has these. */
#define OBJC_CAP_EXCEPTIONS 0
#define OBJC_CAP_SYNCRONIZE 1
#define OBJC_CAP_PROPERTIES 2
#define OBJC_CAP_PROPERTY_INTROSPECTION 3
#define OBJC_CAP_OPTIONAL_PROTOCOLS 4
#define OBJC_CAP_NONFRAGILE_IVARS 5
#define OBJC_UNIFIED_EXCEPTION_MODEL 9
#define OBJC_CAP_ARC 11
#define OBJC_CAP_ASSOCIATED_REFERENCES 13
#define OBJC_CAP_SMALL_OBJECTS 14
#define OBJC_ARC_AUTORELEASE_DEBUG 16

/* It lacks these. */
#define OBJC_CAP_TYPE_DEPENDENT_DISPATCH 6
#define OBJC_CAP_LOW_MEMORY 7
#define OBJC_DEVELOPER_MODE 8
#define OBJC_CAP_REGISTERED_COMPATIBILITY_ALIASES 10
#define OBJC_CAP_GARBAGE_COLLECTION 12
#define OBJC_CAP_PROTOTYPES 15
#define OBJC_CAP_TRACING 17

/* 1 if objro has the capability, and otherwise 0. */
OBJC_EXPORT int objc_test_capability(int capability);

/* At file scope: stops the program as it starts, unless objro has the capability. */
#define OBJC_REQUIRE_CAPABILITY(capability)                                    \
    __attribute__((__constructor__)) static void objro_need_##capability(void) \
    {                                                                          \
        objro_require_capability(capability, #capability);                     \
    }
OBJC_EXPORT void objro_require_capability(int capability, const char *name);

#endif
