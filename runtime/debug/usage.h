// Counts what classes cost. Both need runtime_lock.
#pragma once

#include "runtime/class/class.h"

#include <objro/state.h>

// These add to `usage`. For a class, ro_bytes is left alone.
void usage_add_class(objro_usage *usage, const class_pair_t *pair);
void usage_add_image(objro_usage *usage, const header_t *header);
