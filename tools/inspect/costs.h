// What the dynamic linker has to do for a file, read from its ELF tables.
#pragma once

#include "loader/file/file.h"

#include <glib.h>

enum { COST_PAGE_SIZE = 4096 };

typedef struct {
    const char *name;
    guint64 relocations;
} section_cost_t;

typedef struct {
    guint64 relocations;
    guint64 dirty_pages;   // that relocations write to
    GArray *sections;      // section_cost_t, of those that take relocations
    guint64 literal_count; // Objective-C string literals
    GPtrArray *literals;   // the start of the text of each, where it can be found
    GPtrArray *imports;    // undefined symbols
} link_costs_t;

// The file must have section headers. An object file has no dynamic relocations yet.
link_costs_t link_costs(const objro_file_t *file);
void link_costs_free(link_costs_t *costs);
