// Better messages for a link that fails for want of a class.
#pragma once

#include "tools/ld/overlay.h"

// Like end_with(), but names the code that uses each missing class. `objects` are the packed ones.
G_NORETURN void end_naming_users(const outcome_t *outcome, const GPtrArray *objects);
