// Blocks' classes, which stay zero-filled until one is needed. Call these with no lock held.
#pragma once

#include <stdbool.h>

// These build the class with the address, or the name, and say whether there is such a class.
bool block_class_build(const void *address);
bool block_class_build_named(const char *name);
