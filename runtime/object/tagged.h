// Giving a class to tagged pointers that a framework makes itself.
#pragma once

#include <objc/objc.h>

// Gives the class every pointer whose low three bits are these, whatever its other bits. Returns
// false if some of those have another class.
bool tagged_register_low_bits(unsigned bits, Class cls);
