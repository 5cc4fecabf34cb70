// Finds out which Objective-C objects are in a link, and in what order.
#pragma once

#include "tools/ld/link.h"

typedef struct {
    GPtrArray *objects;   // file_t, in link order; one that is linked twice is here twice
    GHashTable *exported; // under --exclude-libs, the symbols that the output exports; or null
    bool is_from_trial;
} selection_t;

// Returns false if it met files that the link was not planned for.
bool select_objects(const link_t *link, selection_t *selection);
