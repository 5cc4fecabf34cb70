// Telling whether a command wants a Foundation that it cannot have.
#pragma once

#include <stdbool.h>

// Whether the source imports Foundation's main header whatever its macros are. False if it cannot
// be read.
bool source_needs_foundation(const char *path);
