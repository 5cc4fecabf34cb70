/* GNUstep's Foundation, with what the Mac's brings along. Base's own header includes CoreBase's
   CoreFoundation and libdispatch, if they are installed. */
#import <Foundation/NSObjCRuntime.h>

#if __has_include(<GNUstepBase/GSConfig.h>)
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include_next <Foundation/Foundation.h>

#if !__has_include(<CoreFoundation/CoreFoundation.h>)
#include <objro/bridging.h>
#endif
#if !__has_include(<dispatch/dispatch.h>)
#include <objro/once.h>
#endif
#endif
