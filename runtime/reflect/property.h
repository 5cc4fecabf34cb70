// Properties made at run time.
#pragma once

#include "runtime/class/property_list.h"

// One block for the caller to free. Attributes with a null value are left out.
property_t *property_make(const char *name, const objc_property_attribute_t *attributes,
                          unsigned count);

// Adds a property, unless the class has or inherits one of that name and that is to stop it.
typedef enum { ALWAYS, UNLESS_OWN, UNLESS_INHERITED } when_to_add_t;
BOOL property_add_to_class(Class cls, const char *name, const objc_property_attribute_t *attributes,
                           unsigned count, when_to_add_t when);
