// String literals whose layout is not the one that their class has.
#pragma once

#include "loader/format/section.h"

// Mends those of a new image, before its code runs; and those of earlier ones, if it has
// brought them another class. Call it with no lock held.
void literals_fit_classes(const header_t *header);
