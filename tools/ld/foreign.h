// Inputs that were built for another Objective-C runtime.
#pragma once

#include "tools/ld/link.h"

// These fail the program, and name the first such file. `objects` are those that the link takes.
void refuse_foreign_objects(const GPtrArray *objects);
void refuse_foreign_libraries(const link_t *link);
bool is_conflicting_library(const link_t *link, const file_t *file);

// For a class that the link lacks: says so if such a file may have it.
void report_foreign_class(const char *name);
