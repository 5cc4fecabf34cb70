// The root class from before NSObject.
#include <objc/Object.h>

@implementation Object

+ (Class)class
{
    return self;
}
- (Class)class
{
    return object_getClass(self);
}
- (BOOL)isEqual:(id)other
{
    return self == other;
}

@end
