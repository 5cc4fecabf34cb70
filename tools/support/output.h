// Output files that appear whole or not at all.
#pragma once

#include <stddef.h>

// Replaces `path` in one step, or fails the program and leaves it as it was. A device or a pipe
// is written in place.
void write_output(const char *path, const void *bytes, size_t size);
