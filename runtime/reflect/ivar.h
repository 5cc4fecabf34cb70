// A class's ivars.
#pragma once

#include "runtime/class/class.h"

// The realized class's own ivar with the name, or null.
Ivar ivar_of_class(Class cls, const char *name);

// Whether the ivar of the object, which is in memory, was compiled as a strong reference.
bool ivar_is_strong(id object, Ivar ivar);

// The ivar of that name that the object has or inherits. Null for nil or a tagged pointer.
Ivar ivar_of_object(id object, const char *name);
