/* The module AppKit. A module map cannot name a header by the search path. */
#import <Foundation/Foundation.h>

#import <AppKit/AppKit.h>
