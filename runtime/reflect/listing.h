// Lists of classes, for the caller to free. Listing realizes nothing.
#pragma once

#include "runtime/support/list.h"

// The packed classes in the file at `path`, or in every file if it is null.
list_t packed_classes(const char *path);

// Appends the registered classes that were made at run time.
void list_made_classes(list_t *list);
