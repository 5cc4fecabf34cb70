// Output files that appear whole or not at all. A symbolic link that is given as an output is never
// replaced: the file that it leads to is.
#pragma once

#include <stddef.h>

// Returns the path to which a finished file should be renamed, so that it becomes `path`. Returns
// null if `path` can only be written in place: a device, a pipe, or a descriptor such as
// /dev/stdout.
char *output_target(const char *path);

// Replaces the file in one step, or fails the program and leaves it as it was.
void write_output(const char *path, const void *bytes, size_t size);
