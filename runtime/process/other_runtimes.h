// Stops the program, with a message, if another Objective-C runtime is mixed up with this one.
#pragma once

#include "loader/process/images.h"

// As the runtime starts: whether another comes before it in the dynamic linker's search.
void other_runtimes_check(void);

// Whether the image's file was linked to an older libobjro.
void other_runtimes_check_image(const image_t *image);
