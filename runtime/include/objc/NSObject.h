/* The root class, and the class of string literals. */
#ifndef OBJRO_NSOBJECT_H
#define OBJRO_NSOBJECT_H

#include <objc/NSObjCRuntime.h>
#include <objc/objc.h>

#ifdef __OBJC__

@class NSString, Protocol;
struct _NSZone;

/* What every object answers. */
@protocol NSObject

/* Identity and address, unless overridden. Equal objects must have equal hashes. */
- (BOOL)isEqual:(id)object;
@property(readonly) NSUInteger hash;

/* The object's place among the classes. */
- (Class)class;
@property(readonly) Class superclass;
- (instancetype)self;
- (BOOL)isProxy;
- (BOOL)isKindOfClass:(Class)cls;
- (BOOL)isMemberOfClass:(Class)cls;
- (BOOL)conformsToProtocol:(Protocol *)protocol;
- (BOOL)respondsToSelector:(SEL)selector;

/* These send a message whose arguments and result are objects. */
- (id)performSelector:(SEL)selector;
- (id)performSelector:(SEL)selector withObject:(id)object;
- (id)performSelector:(SEL)selector withObject:(id)first withObject:(id)second;

/* The count starts at 1. The release that takes it to 0 sends -dealloc. */
- (instancetype)retain OBJC_ARC_UNAVAILABLE;
- (oneway void)release OBJC_ARC_UNAVAILABLE;
- (instancetype)autorelease OBJC_ARC_UNAVAILABLE;
- (NSUInteger)retainCount OBJC_ARC_UNAVAILABLE;
/* Zones have no effect. */
- (struct _NSZone *)zone OBJC_ARC_UNAVAILABLE;

/* "<Name: 0x...>" for an instance, and the name for a class, unless overridden. */
@property(readonly, copy) NSString *description;
@optional
@property(readonly, copy) NSString *debugDescription;

@end

OBJC_ROOT_CLASS OBJC_VISIBLE @interface NSObject<NSObject> {
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wobjc-interface-ivars"
    Class isa;
#pragma clang diagnostic pop
}

/* Called when the image is loaded, if the class or category itself has it. */
+ (void)load;
/* Sent once to each class, before its first message. */
+ (void)initialize;

/* +alloc gives a zeroed instance; +new also sends it -init; -dealloc frees it. */
+ (instancetype)alloc;
+ (instancetype)allocWithZone:(struct _NSZone *)zone;
+ (instancetype)new;
- (instancetype)init NS_DESIGNATED_INITIALIZER;
- (void)dealloc;

/* These send -copyWithZone: and -mutableCopyWithZone:, which a subclass supplies. */
- (id)copy;
- (id)mutableCopy;
/* A class is its own copy. */
+ (id)copyWithZone:(struct _NSZone *)zone OBJC_ARC_UNAVAILABLE;
+ (id)mutableCopyWithZone:(struct _NSZone *)zone OBJC_ARC_UNAVAILABLE;

/* Questions about the class. */
+ (Class)class;
+ (Class)superclass;
+ (NSUInteger)hash;
+ (NSString *)description;
+ (NSString *)debugDescription;
+ (BOOL)isSubclassOfClass:(Class)cls;
+ (BOOL)conformsToProtocol:(Protocol *)protocol;
+ (BOOL)instancesRespondToSelector:(SEL)selector;
+ (IMP)instanceMethodForSelector:(SEL)selector;
- (IMP)methodForSelector:(SEL)selector;

/* A message with no method meets these in turn: a chance to add the method; a chance to name
 * another receiver; and a last call, which stops the program. */
+ (BOOL)resolveInstanceMethod:(SEL)selector;
+ (BOOL)resolveClassMethod:(SEL)selector;
- (id)forwardingTargetForSelector:(SEL)selector;
- (void)doesNotRecognizeSelector:(SEL)selector;

/* Asked of a class with its own -retain or -release, to store and to load a weak reference. */
- (BOOL)allowsWeakReference OBJC_ARC_UNAVAILABLE;
- (BOOL)retainWeakReference OBJC_ARC_UNAVAILABLE;

@end

/* clang gives a literal the type NSConstantString *, which converts to NSString * only if both
 * interfaces are in sight; and it allows one interface for a name. So either this header declares
 * the two or a framework does. It leaves them to any Foundation on the include path, and to a
 * program that defines OBJRO_STRING_CLASSES as 0. libobjro implements both. */
#ifndef OBJRO_STRING_CLASSES
#if __has_include(<Foundation/NSString.h>)
#define OBJRO_STRING_CLASSES 0
#else
#define OBJRO_STRING_CLASSES 1
#endif
#endif

#if OBJRO_STRING_CLASSES
OBJC_VISIBLE
@interface NSString : NSObject
/* An autoreleased copy of the text; nil for NULL. A boxed C string, @(text), comes from here. */
+ (instancetype)stringWithUTF8String:(const char *)text;
/* The text, NUL-terminated, for as long as the string lives. */
- (const char *)UTF8String __attribute__((objc_returns_inner_pointer));
/* Its length in bytes. */
- (NSUInteger)length;
/* Whether the two have the same bytes. NO for nil. */
- (BOOL)isEqualToString:(NSString *)other;
@end

/* A literal. -isEqual: and -hash go by the text, and -description is the string itself. */
OBJC_VISIBLE
@interface NSConstantString : NSString {
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wobjc-interface-ivars"
    unsigned _flags, _length, _size, _hash;
    const void *_data;
#pragma clang diagnostic pop
}
@end
#endif

#endif
#endif
