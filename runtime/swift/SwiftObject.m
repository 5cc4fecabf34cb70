// The root of Swift's classes. Through its methods, ARC and __weak use Swift's own counts.
#include "runtime/swift/counts.h"
#include "runtime/swift/metadata.h"

#include <objro/spi.h>

// Several methods borrow NSObject's. That is safe for those that never read the receiver's counts.
static IMP root_method(id self, SEL selector)
{
    Class root = [NSObject class];
    return class_getMethodImplementation(object_isClass(self) ? object_getClass(root) : root,
                                         selector);
}
#define AS_NSOBJECT(result, ...)                          \
    ((result(*)(id, SEL, ##__VA_ARGS__))root_method(self, \
                                                    _cmd)) // NOLINT(bugprone-macro-parentheses)

@implementation SwiftObject

+ (void)initialize
{
}
+ (instancetype)alloc
{
    return (id)allocate_instance(self);
}
+ (instancetype)allocWithZone:(struct _NSZone *)zone
{
    return (id)allocate_instance(self);
}
+ (instancetype)new
{
    return objc_alloc_init(self);
}
- (instancetype)init
{
    return self;
}
- (struct _NSZone *)zone
{
    return NULL;
}

- (instancetype)retain
{
    return (id)swift_retain((HeapObject *)self);
}
- (oneway void)release
{
    swift_release((HeapObject *)self);
}
- (instancetype)autorelease
{
    // A pool would outlive a dying object.
    return swift_isDeallocating((HeapObject *)self) ? self : _objc_rootAutorelease(self);
}
- (NSUInteger)retainCount
{
    return swift_retainCount((HeapObject *)self);
}
- (BOOL)allowsWeakReference
{
    return !swift_isDeallocating((HeapObject *)self);
}
- (BOOL)retainWeakReference
{
    return swift_tryRetain((HeapObject *)self) != NULL;
}
- (void)_noteSideData
{
    note_objc_side_data((HeapObject *)self);
}

// A class has no count word, and lasts for ever.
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
+ (BOOL)allowsWeakReference
{
    return YES;
}
+ (BOOL)retainWeakReference
{
    return YES;
}
+ (void)_noteSideData
{
}
+ (id)copyWithZone:(struct _NSZone *)zone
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
- (BOOL)isProxy
{
    return NO;
}
- (BOOL)isEqual:(id)object
{
    return self == object;
}
- (NSUInteger)hash
{
    return _objc_rootHash(self);
}

- (BOOL)isKindOfClass:(Class)cls
{
    return AS_NSOBJECT(BOOL, Class)(self, _cmd, cls);
}
- (BOOL)isMemberOfClass:(Class)cls
{
    return AS_NSOBJECT(BOOL, Class)(self, _cmd, cls);
}
+ (BOOL)isSubclassOfClass:(Class)cls
{
    return AS_NSOBJECT(BOOL, Class)(self, _cmd, cls);
}
+ (BOOL)conformsToProtocol:(Protocol *)protocol
{
    return AS_NSOBJECT(BOOL, id)(self, _cmd, protocol);
}
- (BOOL)conformsToProtocol:(Protocol *)protocol
{
    return [[self class] conformsToProtocol:protocol];
}
- (BOOL)respondsToSelector:(SEL)selector
{
    return AS_NSOBJECT(BOOL, SEL)(self, _cmd, selector);
}
+ (BOOL)instancesRespondToSelector:(SEL)selector
{
    return class_respondsToSelector(self, selector);
}
+ (IMP)instanceMethodForSelector:(SEL)selector
{
    return AS_NSOBJECT(IMP, SEL)(self, _cmd, selector);
}
- (IMP)methodForSelector:(SEL)selector
{
    return AS_NSOBJECT(IMP, SEL)(self, _cmd, selector);
}
- (id)performSelector:(SEL)selector
{
    return AS_NSOBJECT(id, SEL)(self, _cmd, selector);
}
- (id)performSelector:(SEL)selector withObject:(id)object
{
    return AS_NSOBJECT(id, SEL, id)(self, _cmd, selector, object);
}
- (id)performSelector:(SEL)selector withObject:(id)first withObject:(id)second
{
    return AS_NSOBJECT(id, SEL, id, id)(self, _cmd, selector, first, second);
}
- (void)doesNotRecognizeSelector:(SEL)selector
{
    AS_NSOBJECT(void, SEL)(self, _cmd, selector);
}
- (NSString *)description
{
    return AS_NSOBJECT(NSString *)(self, _cmd);
}
- (NSString *)debugDescription
{
    return [self description];
}

@end
