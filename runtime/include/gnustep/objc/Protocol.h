/* The class of protocol objects. When the program runs, its superclass is the framework's NSObject.
 */
#ifndef OBJRO_GNUSTEP_PROTOCOL_H
#define OBJRO_GNUSTEP_PROTOCOL_H

#include <objc/Object.h>

#ifdef __OBJC__
@interface Protocol : Object
@end
#endif

#endif
