/* Each of GNUstep's headers starts with this one. It gets the Mac's macros that Base lacks. Those
   that Base has are then defined again by Base, whose headers depend on its own. */
#ifndef OBJRO_APPLE_NSOBJCRUNTIME_H
#define OBJRO_APPLE_NSOBJCRUNTIME_H

#if !__has_include(<GNUstepBase/GSConfig.h>)
#include <objro/no-foundation/Foundation/Foundation.h>
#else

#include <AvailabilityMacros.h>
#include <TargetConditionals.h>
#include <objro/foundation-macros.h>
#include <sys/cdefs.h>

#include_next <Foundation/NSObjCRuntime.h>

#ifndef TRUE
#define TRUE 1
#endif
#ifndef FALSE
#define FALSE 0
#endif

/* Base 1.28 lacks these. Later versions have declared them by now, so a macro suits both. */
#define kNilOptions 0
#define noErr 0

/* Base's lacks the linkage of C in Objective-C++. */
#undef FOUNDATION_EXPORT
#define FOUNDATION_EXPORT OBJC_EXPORT
#define FOUNDATION_STATIC_INLINE NS_INLINE
#define NS_ERROR_ENUM(domain, name) NS_ENUM(NSInteger, name)

/* These name versions of Apple's systems, or are for Swift's importer. */
#define NS_AVAILABLE_IOS(...)
#define NS_DEPRECATED_IOS(...)
#define NS_CLASS_AVAILABLE_IOS(...)
#define NS_CLASS_DEPRECATED_IOS(...)
#define NS_ENUM_AVAILABLE_IOS(...)
#define NS_ENUM_DEPRECATED_IOS(...)
#define NS_EXTENSION_UNAVAILABLE(message)
#define NS_EXTENSION_UNAVAILABLE_IOS(message)
#define NS_HEADER_AUDIT_BEGIN(...)
#define NS_HEADER_AUDIT_END(...)
#define NS_SWIFT_SENDABLE
#define NS_SWIFT_UI_ACTOR
#define NS_SWIFT_DISABLE_ASYNC
#define NS_SWIFT_ASYNC_NAME(name)

#endif
#endif
