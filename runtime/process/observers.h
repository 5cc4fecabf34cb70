// Tells the program's observers of each file that is loaded.
#pragma once

#include "loader/process/images.h"

// Call it from the image's constructor, without runtime_lock.
void observers_announce(const image_t *image);
