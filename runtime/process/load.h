// +load.
#pragma once

#include "loader/format/section.h"

// Calls an image's +load methods. Inside another +load, it only queues them for that one's loop.
void load_image_classes(const header_t *header);
