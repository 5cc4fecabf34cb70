// Attaches the categories that packing could not fold. All of it needs runtime_lock.
#pragma once

#include "runtime/class/class.h"

// The category's class, or Nil. A library may have a category on a class that no file had when the
// library was loaded. That category goes to the class of that name, if one arrives.
Class category_class(const category_t *category);

// To a class that is being realized: those of every image.
void categories_attach_all(Class cls);

// To classes that are already realized: those of a new image.
void categories_attach_image(const header_t *header);
