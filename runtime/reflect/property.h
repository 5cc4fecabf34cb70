// Properties made at run time.
#pragma once

#include "runtime/class/property_list.h"

// One block for the caller to free. Attributes with a null value are left out.
property_t *property_make(const char *name, const objc_property_attribute_t *attributes,
                          unsigned count);
