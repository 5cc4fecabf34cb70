// Giving a class to tagged pointers that a framework makes itself.
#pragma once

#include "runtime/support/compiler.h"

#include <objc/objc.h>
#include <stdint.h>

HIDDEN extern uintptr_t objro_tag_scramble;

// Gives the class every pointer whose low three bits are these, whatever its other bits. Returns
// false if some of those have another class.
bool tagged_register_low_bits(unsigned bits, Class cls);
