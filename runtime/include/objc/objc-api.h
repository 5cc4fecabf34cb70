/* Macros for the runtime's headers, and for code that asks which runtime it has. */
#ifndef OBJRO_OBJC_API_H
#define OBJRO_OBJC_API_H

/* objro's version, as major * 10000 + minor * 100 + patch. No other runtime defines it. */
#define OBJRO_VERSION 300

/* There is no garbage collector. */
#define OBJC_NO_GC 1
#define OBJC_NO_GC_API 1

#ifdef __has_feature
#define OBJRO_HAS_FEATURE(name) __has_feature(name)
#else
#define OBJRO_HAS_FEATURE(name) 0
#endif

#ifndef OBJC_API_VERSION
#define OBJC_API_VERSION 2
#endif

/* `objro-cc -fgnustep` and `-fapple` define OBJRO_GNUSTEP, and the headers then have libobjc2's
 * extra calls. Only with the first do they also have its types, and its meanings for Apple's calls.
 */
#ifdef OBJRO_GNUSTEP
#define __GNUSTEP_RUNTIME__
#endif
#if defined(OBJRO_GNUSTEP) && !defined(OBJRO_APPLE)
#define OBJRO_LIBOBJC2_MEANINGS 1
#include <objro/meanings.h>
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
#define OBJC_IMPORT extern
#define OBJC_INLINE static __inline__ __attribute__((__unused__))
#define OBJC_COLD __attribute__((__cold__))
#define OBJC_DEPRECATED(message) __attribute__((__deprecated__(message)))
#define OBJC_UNAVAILABLE(message) __attribute__((__unavailable__(message)))
/* These name versions of Apple's systems, or are for Swift's importer. */
#define OBJC_AVAILABLE(...)
#define OBJC_SWIFT_UNAVAILABLE(message)
#define OBJC_REFINED_FOR_SWIFT

/* Attributes that only clang knows, and those that it knows only in Objective-C. */
#ifdef __clang__
#define OBJRO_IN_CLANG(attribute) __attribute__((attribute))
#else
#define OBJRO_IN_CLANG(attribute)
#endif
#ifdef __OBJC__
#define OBJRO_IN_OBJC(attribute) __attribute__((attribute))
#else
#define OBJRO_IN_OBJC(attribute)
#endif
#define OBJC_NOESCAPE OBJRO_IN_CLANG(__noescape__)
#define OBJC_NOT_TAIL_CALLED OBJRO_IN_CLANG(__not_tail_called__)
#define OBJC_ROOT_CLASS OBJRO_IN_OBJC(__objc_root_class__)
#define OBJC_RETURNS_RETAINED OBJRO_IN_OBJC(__ns_returns_retained__)

/* `typedef OBJC_ENUM(int, Name) {...};` makes an enumeration with that underlying type. Its first
 * line uses up the `typedef`, as C++ wants the next to stand alone. In C, Name is the integer type
 * itself. So it is for options in C++, where the result of | is no enumeration. */
#if defined(__OBJC__) || (defined(__cplusplus) && __cplusplus >= 201103L)
#define OBJRO_UNNAMED_ENUM(type) enum : type
#define OBJRO_ENUM(type, name, attribute)              \
    int objro_enum_##name __attribute__((__unused__)); \
    enum OBJRO_IN_CLANG(attribute) name : type;        \
    typedef enum name name;                            \
    enum name : type
#else
#define OBJRO_UNNAMED_ENUM(type) enum
#define OBJRO_ENUM(type, name, attribute) \
    type name;                            \
    enum
#endif
#define OBJC_ENUM(type, name) OBJRO_ENUM(type, name, __enum_extensibility__(open))
#define OBJC_CLOSED_ENUM(type, name) OBJRO_ENUM(type, name, __enum_extensibility__(closed))
#ifdef __cplusplus
#define OBJC_OPTIONS(type, name) \
    type name;                   \
    OBJRO_UNNAMED_ENUM(type)
#else
#define OBJC_OPTIONS(type, name) OBJRO_ENUM(type, name, __flag_enum__)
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
