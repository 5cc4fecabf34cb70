/* The class of protocols. Ask about one with the protocol_ calls of <objc/runtime.h>. */
#ifndef OBJRO_PROTOCOL_H
#define OBJRO_PROTOCOL_H

#include <objc/NSObject.h>
#include <objc/runtime.h>

#ifdef __OBJC__
OBJC_VISIBLE
@interface Protocol : NSObject
@end
#endif

#endif
