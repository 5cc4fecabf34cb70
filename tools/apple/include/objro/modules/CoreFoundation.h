/* The module CoreFoundation. A module map cannot name a header by the search path. */
#import <Foundation/Foundation.h>

#import <CoreFoundation/CoreFoundation.h>
