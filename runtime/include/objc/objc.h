/* The language's basic types. */
#ifndef OBJRO_OBJC_H
#define OBJRO_OBJC_H

#include <objc/objc-api.h>
#include <stdbool.h>
#include <stddef.h>

/* So that a header that C shares with Objective-C can use them. */
#ifndef __strong
#define __strong
#endif
#ifndef __unsafe_unretained
#define __unsafe_unretained
#endif
#ifndef __autoreleasing
#define __autoreleasing
#endif

#define OBJC_TYPES_DEFINED 1
typedef struct objc_class *Class;

/* An object's first word may hold more than its class: read it with object_getClass(). */
struct objc_object {
    Class isa;
};
typedef struct objc_object *id;

/* A hash of a method's name, not a string. Compare with ==; print with sel_getName(). */
typedef struct objc_selector *SEL;

/* A method's function. Cast it to the method's real type, (id, SEL, arguments), to call it. */
#if OBJC_OLD_DISPATCH_PROTOTYPES
typedef id (*IMP)(id, SEL, ...);
#else
typedef void (*IMP)(void);
#endif

#ifdef OBJRO_LIBOBJC2_MEANINGS
typedef unsigned char BOOL;
#else
typedef signed char BOOL;
#endif
#define OBJC_BOOL_DEFINED
#define OBJC_BOOL_IS_CHAR 1

#if OBJRO_HAS_FEATURE(objc_bool)
#define YES __objc_yes
#define NO __objc_no
#else
#define YES ((BOOL)1)
#define NO ((BOOL)0)
#endif

#if defined(__cplusplus) && __cplusplus >= 201103L
#define OBJRO_NULL nullptr
#else
#define OBJRO_NULL NULL
#endif
#ifdef OBJRO_LIBOBJC2_MEANINGS
#define OBJRO_NULL_OF(type) ((type)OBJRO_NULL)
#else
#define OBJRO_NULL_OF(type) OBJRO_NULL
#endif
#ifndef nil
#define nil OBJRO_NULL_OF(id)
#endif
#ifndef Nil
#define Nil OBJRO_NULL_OF(Class)
#endif

/* The selector's name, which lives as long as the process; "<null selector>" for NULL. A signal
 * handler may call this. */
OBJC_EXPORT const char *sel_getName(SEL sel);
/* The selector for a name, which is copied if it is new. */
OBJC_EXPORT SEL sel_registerName(const char *name);
/* Another name for sel_registerName(). */
OBJC_EXPORT SEL sel_getUid(const char *name);
/* The selector for a name that a loaded image or sel_registerName() has; otherwise NULL. */
OBJC_EXPORT SEL sel_lookUpByName(const char *name);
/* Whether a loaded image or sel_registerName() has a name for this value. */
OBJC_EXPORT BOOL sel_isMapped(SEL sel);

/* The name of the object's class; "nil" for nil. */
OBJC_EXPORT const char *object_getClassName(id object);
/* The extra bytes that were asked of class_createInstance(). */
OBJC_EXPORT void *object_getIndexedIvars(id object);

#ifdef OBJRO_GNUSTEP
#include <objc/runtime.h>
#endif

#endif
