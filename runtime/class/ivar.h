// A class's ivars.
#pragma once

#include "runtime/class/class.h"

// The class's own ivar with the name, or null.
Ivar ivar_of_class(Class cls, const char *name);

// Where the class's own ivars start, after sliding.
static inline uint32_t class_instance_start(Class cls)
{
    const class_ro_t *ro = class_ro(cls);
    return ro->instance_start + (class_rw(cls)->instance_size - ro->instance_size);
}
