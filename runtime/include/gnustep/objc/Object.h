/* The root class that GNU runtimes once had. It is declared for code that only includes this
 * header. objro does not implement it. */
#ifndef OBJRO_GNUSTEP_OBJECT_H
#define OBJRO_GNUSTEP_OBJECT_H

#include <objc/runtime.h>

#ifdef __OBJC__
OBJC_ROOT_CLASS
@interface Object {
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wobjc-interface-ivars"
    Class isa;
#pragma clang diagnostic pop
}
@end
#endif

#endif
