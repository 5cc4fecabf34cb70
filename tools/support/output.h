// Output files that appear whole or not at all. A symbolic link that is given as an output is never
// replaced: the file that it leads to is.
#pragma once

#include <stddef.h>

// Follows symbolic links to a file, which need not exist, or to a descriptor's link in /proc.
// Returns null for a device, a pipe or a loop.
char *end_of_links(const char *path);

// Replaces the file in one step, or fails the program and leaves it as it was.
void write_output(const char *path, const void *bytes, size_t size);
