// Telling whether a command is for GNUstep, or wants a Foundation that it cannot have.
#pragma once

#include <stdbool.h>

// Whether the driver was run as objro-gnustep-cc or objro-gnustep-c++; or the arguments have
// -fgnustep, or the -DGNUSTEP that gnustep-config gives.
bool asks_for_gnustep(char **arguments);

// Whether the source imports Foundation's main header whatever its macros are. False if it cannot
// be read.
bool source_needs_foundation(const char *path);

// Fails the program, and says what to do in place of `-framework NAME`.
__attribute__((noreturn)) void refuse_framework(const char *name);
