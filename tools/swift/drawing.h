// Prints layouts to standard output, for `objro layout`. A type that is unknown gets its reason.
#pragma once

#include "tools/swift/module.h"

void print_layout(const type_t *type, bool as_json);
void print_module_layout(const module_t *module, bool as_json);
