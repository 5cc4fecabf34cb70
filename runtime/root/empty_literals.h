// The objects that `@[]` and `@{}` stand for.
#pragma once

#include <stdbool.h>

// Builds the one with the address, and says whether there is one. Call it with no lock held.
bool empty_literal_build(const void *address);
