// Mends images that the dynamic linker has bound to the wrong library. Call these without
// runtime_lock.
#pragma once

#include "loader/process/scan.h"

// Call this before the images are registered. Returns whether they replace a class of ours.
bool takeover_images(const scan_t *found);

// If they do, call this once they are registered. Classes that are already in use below a replaced
// one move below its replacement.
void takeover_used_classes(void);
