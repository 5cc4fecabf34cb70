// Resolving global symbols among the packer's inputs, by the linker's rules.
#pragma once

#include "tools/pack/object.h"

// Returns the one symbol that stands for all globals of that name.
symbol_t *merge_global(object_t *object, const symbol_t *incoming);
