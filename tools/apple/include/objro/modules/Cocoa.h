/* The module Cocoa. A module map cannot name a header by the search path. */
#import <Foundation/Foundation.h>

#import <Cocoa/Cocoa.h>
