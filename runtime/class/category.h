// Attaches the categories that packing could not fold. Both need runtime_lock.
#pragma once

#include "runtime/class/class.h"

// To a class that is being realized: those of every image.
void categories_attach_all(Class cls);

// To classes that are already realized: those of a new image.
void categories_attach_image(const header_t *header);
