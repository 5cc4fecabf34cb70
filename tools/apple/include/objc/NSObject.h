/* On the Mac, Foundation builds on this header. GNUstep's declares the same things itself. */
#if __has_include(<GNUstepBase/GSConfig.h>) && defined(__OBJC__)
#import <Foundation/NSObject.h>
#else
#include_next <objc/NSObject.h>
#endif
