/* The module XCTest. A module map cannot name a header by the search path. */
#import <Foundation/Foundation.h>

#import <XCTest/XCTest.h>
