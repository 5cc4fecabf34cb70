// An output that is a symbolic link.
#pragma once

#include "tools/cc/request.h"

// Adds the flags, if any, that make clang write through the link. They must follow the user's.
void add_output_behind_link(GStrvBuilder *command, const request_t *request);
