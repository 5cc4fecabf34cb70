// What -fapple takes from the installed GNUstep, which is the one whose gnustep-config is on PATH.
// Without one, these add nothing, and the headers or the link say how to get it.
#pragma once

#include <glib.h>

// These go before the user's flags.
void add_foundation_compile_flags(GStrvBuilder *command);
// These go after the user's inputs.
void add_foundation_link_flags(GStrvBuilder *command);
