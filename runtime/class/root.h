// Asks about an object's root class. Objective-C can include this, unlike class.h.
#pragma once

#include <objc/objc.h>

// Whether the root was written for GNUstep's runtime: see RW_GNUSTEP. This realizes the class.
bool object_follows_gnustep(id object);
