// A better order for a type's fields. Swift never reorders them, but its users can.
#pragma once

#include "tools/swift/module.h"

// Fills `order` with all the type's own fields, and returns where they would then end. It finds
// the best order for up to twelve fields, and a good one for more.
uint32_t best_field_order(const type_t *type, const field_t **order);
