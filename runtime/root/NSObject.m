// The root class. The runtime skips some of these messages when it knows that they would arrive
// here: see runtime/class/traits.c.
//
// A class would inherit the root's instance methods anyway. It has its own, so that replacing a
// class method leaves instances alone.
#include "runtime/dispatch/forward.h"
#include "runtime/reflect/hierarchy.h"
#include "runtime/root/string.h"

#include <objc/message.h>
#include <objro/spi.h>

@interface NSObject (Copying)
- (id)copyWithZone:(struct _NSZone *)zone;
- (id)mutableCopyWithZone:(struct _NSZone *)zone;
@end

static id perform(id self, SEL selector, id first, id second)
{
    if (!selector) [self doesNotRecognizeSelector:selector];
    return ((id(*)(id, SEL, id, id))objc_msgSend)(self, selector, first, second);
}

static IMP implementation(id self, Class cls, SEL selector)
{
    if (!selector) [self doesNotRecognizeSelector:selector];
    return class_getMethodImplementation(cls, selector);
}

// See runtime/class/hooks.h.
__asm__(".globl NSObject_class\n.hidden NSObject_class\n"
        ".set NSObject_class, \"OBJC_CLASS_$_NSObject\"");

@implementation NSObject

+ (void)load
{
}
+ (void)initialize
{
}

+ (instancetype)alloc
{
    return _objc_rootAlloc(self);
}
+ (instancetype)allocWithZone:(struct _NSZone *)zone
{
    return _objc_rootAllocWithZone(self, zone);
}
+ (instancetype)new
{
    return objc_alloc_init(self);
}
- (instancetype)init
{
    return self;
}
- (void)dealloc
{
    _objc_rootDealloc(self);
}
+ (id)init
{
    return self;
}
+ (void)dealloc
{
}
+ (struct _NSZone *)zone
{
    return NULL;
}
- (struct _NSZone *)zone
{
    return NULL;
}

- (id)copy
{
    return [self copyWithZone:NULL];
}
- (id)mutableCopy
{
    return [self mutableCopyWithZone:NULL];
}
+ (id)copy
{
    return self;
}
+ (id)mutableCopy
{
    return self;
}
+ (id)copyWithZone:(struct _NSZone *)zone
{
    return self;
}
+ (id)mutableCopyWithZone:(struct _NSZone *)zone
{
    return self;
}

- (instancetype)retain
{
    return _objc_rootRetain(self);
}
- (oneway void)release
{
    _objc_rootRelease(self);
}
- (instancetype)autorelease
{
    return _objc_rootAutorelease(self);
}
- (NSUInteger)retainCount
{
    return _objc_rootRetainCount(self);
}
- (BOOL)_tryRetain
{
    return _objc_rootTryRetain(self);
}
- (BOOL)_isDeallocating
{
    return _objc_rootIsDeallocating(self);
}
- (BOOL)allowsWeakReference
{
    return ![self _isDeallocating];
}
- (BOOL)retainWeakReference
{
    return [self _tryRetain];
}

// A class lives for ever.
+ (id)retain
{
    return self;
}
+ (oneway void)release
{
}
+ (id)autorelease
{
    return self;
}
+ (NSUInteger)retainCount
{
    return NSUIntegerMax;
}
+ (BOOL)_tryRetain
{
    return YES;
}
+ (BOOL)_isDeallocating
{
    return NO;
}
+ (BOOL)allowsWeakReference
{
    return YES;
}
+ (BOOL)retainWeakReference
{
    return YES;
}

+ (id)self
{
    return self;
}
- (instancetype)self
{
    return self;
}
+ (Class)class
{
    return self;
}
- (Class)class
{
    return object_getClass(self);
}
+ (Class)superclass
{
    return class_getSuperclass(self);
}
- (Class)superclass
{
    return class_getSuperclass([self class]);
}
+ (BOOL)isProxy
{
    return NO;
}
- (BOOL)isProxy
{
    return NO;
}
+ (BOOL)isEqual:(id)object
{
    return self == object;
}
- (BOOL)isEqual:(id)object
{
    return self == object;
}
+ (NSUInteger)hash
{
    return _objc_rootHash(self);
}
- (NSUInteger)hash
{
    return _objc_rootHash(self);
}

+ (BOOL)isMemberOfClass:(Class)cls
{
    return object_getClass(self) == cls;
}
- (BOOL)isMemberOfClass:(Class)cls
{
    return [self class] == cls;
}
+ (BOOL)isKindOfClass:(Class)cls
{
    return class_is_or_inherits(object_getClass(self), cls);
}
- (BOOL)isKindOfClass:(Class)cls
{
    return class_is_or_inherits([self class], cls);
}
+ (BOOL)isSubclassOfClass:(Class)cls
{
    return class_is_or_inherits(self, cls);
}
+ (BOOL)conformsToProtocol:(Protocol *)protocol
{
    return class_inherits_protocol(self, protocol);
}
- (BOOL)conformsToProtocol:(Protocol *)protocol
{
    return class_inherits_protocol([self class], protocol);
}

+ (BOOL)respondsToSelector:(SEL)selector
{
    return class_respondsToSelector(object_getClass(self), selector);
}
- (BOOL)respondsToSelector:(SEL)selector
{
    return class_respondsToSelector([self class], selector);
}
+ (BOOL)instancesRespondToSelector:(SEL)selector
{
    return class_respondsToSelector(self, selector);
}

+ (IMP)instanceMethodForSelector:(SEL)selector
{
    return implementation(self, self, selector);
}
+ (IMP)methodForSelector:(SEL)selector
{
    return implementation(self, object_getClass(self), selector);
}
- (IMP)methodForSelector:(SEL)selector
{
    return implementation(self, object_getClass(self), selector);
}

+ (id)performSelector:(SEL)selector
{
    return perform(self, selector, nil, nil);
}
+ (id)performSelector:(SEL)selector withObject:(id)object
{
    return perform(self, selector, object, nil);
}
+ (id)performSelector:(SEL)selector withObject:(id)first withObject:(id)second
{
    return perform(self, selector, first, second);
}
- (id)performSelector:(SEL)selector
{
    return perform(self, selector, nil, nil);
}
- (id)performSelector:(SEL)selector withObject:(id)object
{
    return perform(self, selector, object, nil);
}
- (id)performSelector:(SEL)selector withObject:(id)first withObject:(id)second
{
    return perform(self, selector, first, second);
}

+ (BOOL)resolveInstanceMethod:(SEL)selector
{
    return NO;
}
+ (BOOL)resolveClassMethod:(SEL)selector
{
    return NO;
}
+ (id)forwardingTargetForSelector:(SEL)selector
{
    return nil;
}
- (id)forwardingTargetForSelector:(SEL)selector
{
    return nil;
}
+ (void)doesNotRecognizeSelector:(SEL)selector
{
    unrecognized_selector(self, selector);
}
- (void)doesNotRecognizeSelector:(SEL)selector
{
    unrecognized_selector(self, selector);
}

+ (NSString *)description
{
    return string_with_format("%s", class_getName(self));
}
- (NSString *)description
{
    return string_with_format("<%s: %p>", class_getName([self class]), (void *)self);
}
+ (NSString *)debugDescription
{
    return [self description];
}
- (NSString *)debugDescription
{
    return [self description];
}

@end
