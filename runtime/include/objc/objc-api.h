/* Attributes shared by the runtime's headers. */
#ifndef OBJRO_OBJC_API_H
#define OBJRO_OBJC_API_H

#ifdef __has_feature
#define OBJRO_HAS_FEATURE(name) __has_feature(name)
#else
#define OBJRO_HAS_FEATURE(name) 0
#endif

#ifndef OBJC_API_VERSION
#define OBJC_API_VERSION 2
#endif

/* `objro-cc -fgnustep` defines this. The headers then have libobjc2's types and its extra calls. */
#ifdef OBJRO_GNUSTEP
#define __GNUSTEP_RUNTIME__
#ifndef OBJC_OLD_DISPATCH_PROTOTYPES
#define OBJC_OLD_DISPATCH_PROTOTYPES 1
#endif
#endif

/* Define this as 1 to have IMP, objc_msgSend and their kin declared as variadic functions. */
#ifndef OBJC_OLD_DISPATCH_PROTOTYPES
#define OBJC_OLD_DISPATCH_PROTOTYPES 0
#endif

#ifdef __cplusplus
#define OBJC_EXTERN extern "C"
#else
#define OBJC_EXTERN extern
#endif
#define OBJC_VISIBLE __attribute__((__visibility__("default")))
#define OBJC_EXPORT OBJC_EXTERN OBJC_VISIBLE
#define OBJC_NORETURN __attribute__((__noreturn__))

#ifdef __clang__
#define OBJRO_NOT_TAIL_CALLED __attribute__((__not_tail_called__))
#else
#define OBJRO_NOT_TAIL_CALLED
#endif

#ifdef __OBJC__
#define OBJC_ROOT_CLASS __attribute__((__objc_root_class__))
#define OBJC_RETURNS_RETAINED __attribute__((__ns_returns_retained__))
#else
#define OBJC_ROOT_CLASS
#define OBJC_RETURNS_RETAINED
#endif

#if OBJRO_HAS_FEATURE(objc_arc)
#define OBJC_ARC_UNAVAILABLE __attribute__((__unavailable__("not available under ARC")))
#define OBJRO_UNRETAINED __unsafe_unretained
#else
#define OBJC_ARC_UNAVAILABLE
#define OBJRO_UNRETAINED
#endif

#ifdef OBJRO_GNUSTEP
#include <objc/objc.h>
#endif

#endif
