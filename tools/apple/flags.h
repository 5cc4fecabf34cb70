// The flags that clang knows only on the Mac.
#pragma once

#include <glib.h>

// If `*word` is such a flag, adds what it means here, and returns the last word that belongs to it.
// Otherwise returns null.
char **translate_mac_flag(GStrvBuilder *result, char **word);

// Fails the program unless `-arch name` is the CPU of `target`, which is null for this machine.
void check_architecture(const char *name, const char *target);
