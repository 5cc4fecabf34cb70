/* For want of CoreBase: the calls with which code keeps an object behind a plain pointer. */
#ifndef OBJRO_APPLE_BRIDGING_H
#define OBJRO_APPLE_BRIDGING_H

#include <objc/objc.h>

typedef const void *CFTypeRef;

/* The runtime's own, declared with no object type so that ARC leaves their counts alone. */
OBJC_EXPORT CFTypeRef CFRetain(CFTypeRef object) __asm__("objc_retain");
OBJC_EXPORT void CFRelease(CFTypeRef object) __asm__("objc_release");
OBJC_EXPORT CFTypeRef CFAutorelease(CFTypeRef object) __asm__("objc_autorelease");

#ifdef __OBJC__
OBJC_INLINE CFTypeRef CFBridgingRetain(id object)
{
#if __has_feature(objc_arc)
    return (__bridge_retained CFTypeRef)object;
#else
    return CFRetain(object);
#endif
}

OBJC_INLINE id CFBridgingRelease(CFTypeRef object)
{
#if __has_feature(objc_arc)
    return (__bridge_transfer id)object;
#else
    return (id)CFAutorelease(object);
#endif
}
#endif

#endif
