// The options of the Mac's linker, given their meanings on ELF.
#pragma once

#include "tools/ld/link.h"

// Whether an option of this name, without its dash, is followed by a value.
bool mac_option_takes_value(const char *name);
// Rewrites the item if it is such an option.
void translate_mac_option(link_t *link, item_t *item);
// For -all_load and -force_load, once the inputs are known.
void load_whole_archives(link_t *link);
