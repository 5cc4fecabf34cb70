// Property attribute strings, such as "Ti,N,V_age".
#pragma once

#include <objc/runtime.h>

// For the caller to free; never null. Attributes with a null value are left out.
char *attributes_join(const objc_property_attribute_t *attributes, unsigned count);
