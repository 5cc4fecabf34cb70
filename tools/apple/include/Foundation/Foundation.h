/* GNUstep's Foundation, with what the Mac's brings along. */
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

#include <CoreFoundation/CoreFoundation.h>
#include <dispatch/dispatch.h>
#endif
