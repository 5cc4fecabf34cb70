// Mends new images that the dynamic linker has bound to the wrong library. Call these without
// runtime_lock.
#pragma once

#include "loader/process/scan.h"

// Call this before the images are registered. Returns whether they bring a framework's NSObject.
bool takeover_images(const scan_t *found);

// If they do, call this once they are registered. It moves the classes of blocks and protocols
// below that NSObject, if they are already in use.
void takeover_used_classes(void);
