/* The everyday macros of a Foundation's NSObjCRuntime.h. <objc/NSObjCRuntime.h> includes this if
 * there is no Foundation. They are all left out if the program has already defined NS_ENUM. */
#ifndef NS_ENUM

#include <objc/objc-api.h>

/* `typedef NS_ENUM(int, Name) {...};` or, for constants alone, `NS_ENUM(int) {...};` */
#define OBJRO_THIRD(first, second, third, ...) third
#define NS_ENUM(...) OBJRO_THIRD(__VA_ARGS__, OBJC_ENUM, OBJRO_UNNAMED_ENUM, )(__VA_ARGS__)
#define NS_CLOSED_ENUM(type, name) OBJC_CLOSED_ENUM(type, name)
#define NS_OPTIONS(type, name) OBJC_OPTIONS(type, name)

#ifdef __clang__
#define NS_ASSUME_NONNULL_BEGIN _Pragma("clang assume_nonnull begin")
#define NS_ASSUME_NONNULL_END _Pragma("clang assume_nonnull end")
#define NS_FORMAT_FUNCTION(format, first) __attribute__((__format__(__NSString__, format, first)))
#else
#define NS_ASSUME_NONNULL_BEGIN
#define NS_ASSUME_NONNULL_END
#define NS_FORMAT_FUNCTION(format, first)
#endif

#define FOUNDATION_EXTERN OBJC_EXTERN
#define FOUNDATION_EXPORT OBJC_EXPORT
#define NS_INLINE OBJC_INLINE
#define NS_UNAVAILABLE __attribute__((__unavailable__))
#define NS_AUTOMATED_REFCOUNT_UNAVAILABLE OBJC_ARC_UNAVAILABLE
#define NS_REQUIRES_NIL_TERMINATION __attribute__((__sentinel__))
#define NS_NOESCAPE OBJC_NOESCAPE

#define NS_ROOT_CLASS OBJC_ROOT_CLASS
#define NS_RETURNS_RETAINED OBJC_RETURNS_RETAINED
#define NS_RETURNS_NOT_RETAINED OBJRO_IN_OBJC(__ns_returns_not_retained__)
#define NS_RETURNS_INNER_POINTER OBJRO_IN_OBJC(__objc_returns_inner_pointer__)
#define NS_RELEASES_ARGUMENT OBJRO_IN_OBJC(__ns_consumed__)
#define NS_REPLACES_RECEIVER OBJRO_IN_OBJC(__ns_consumes_self__) NS_RETURNS_RETAINED
#define NS_REQUIRES_SUPER OBJRO_IN_OBJC(__objc_requires_super__)
#define NS_VALID_UNTIL_END_OF_SCOPE OBJRO_IN_OBJC(__objc_precise_lifetime__)
#define NS_PROTOCOL_REQUIRES_EXPLICIT_IMPLEMENTATION \
    OBJRO_IN_OBJC(__objc_protocol_requires_explicit_implementation__)
#define NS_NONATOMIC_IOSONLY atomic

/* These are for Swift's importer, or name versions of Apple's systems. */
#define NS_SWIFT_NAME(name)
#define NS_SWIFT_UNAVAILABLE(message)
#define NS_REFINED_FOR_SWIFT
#define NS_TYPED_ENUM
#define NS_TYPED_EXTENSIBLE_ENUM
#define NS_STRING_ENUM
#define NS_EXTENSIBLE_STRING_ENUM
#define NS_AVAILABLE(mac, ios)
#define NS_CLASS_AVAILABLE(mac, ios)

#endif
