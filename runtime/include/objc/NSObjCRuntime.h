/* The integer types and method attributes that NSObject's interface uses. */
#ifndef OBJRO_NSOBJCRUNTIME_H
#define OBJRO_NSOBJCRUNTIME_H

#include <limits.h>
#include <objc/objc.h>

typedef long NSInteger;
typedef unsigned long NSUInteger;

#define NSINTEGER_DEFINED 1
#define NSIntegerMax LONG_MAX
#define NSIntegerMin LONG_MIN
#define NSUIntegerMax ULONG_MAX

#ifndef NS_DESIGNATED_INITIALIZER
#define NS_DESIGNATED_INITIALIZER __attribute__((objc_designated_initializer))
#endif

#if !__has_include(<Foundation/NSObjCRuntime.h>)
#include <objro/foundation-macros.h>
#endif

#endif
