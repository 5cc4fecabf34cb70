// The class of protocol objects, which live for ever. Their fields are in
// runtime/reflect/protocol.h.
#include "runtime/root/string.h"

OBJC_VISIBLE
@interface Protocol : NSObject
@end

@implementation Protocol

- (NSString *)description
{
    return string_with_format("<Protocol: %s>", protocol_getName(self));
}

- (instancetype)retain
{
    return self;
}
- (oneway void)release
{
}
- (instancetype)autorelease
{
    return self;
}
- (NSUInteger)retainCount
{
    return NSUIntegerMax;
}
- (BOOL)_tryRetain
{
    return YES;
}

@end
