/* The root class from before NSObject. Old code includes this header, and configure scripts link to
 * the class. It has only what the other modern runtimes have left of it. */
#ifndef OBJRO_OBJECT_H
#define OBJRO_OBJECT_H

#include <objc/runtime.h>

#ifdef __OBJC__
OBJC_ROOT_CLASS OBJC_VISIBLE @interface Object {
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wobjc-interface-ivars"
    Class isa;
#pragma clang diagnostic pop
}
- (Class)class;
- (BOOL)isEqual:(id)other;
@end
#endif

#endif
