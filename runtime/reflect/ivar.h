// A class's ivars.
#pragma once

#include "runtime/class/class.h"

// The realized class's own ivar with the name, or null.
Ivar ivar_of_class(Class cls, const char *name);
