// What a process's classes cost it, as the runtime reported.
#pragma once

#include "loader/format/report.h"

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *path;
    report_counts_t counts;
    GString *pages[AREA_COUNT]; // a PAGE_ letter for each
    GPtrArray *extensions;      // "Class: why"
} image_usage_t;

// Text in it is already printable. It lives until the program ends.
typedef struct {
    char *program;
    int process, watcher;
    unsigned page_size;
    bool is_foreign; // from a libobjro of another version
    bool is_complete;
    GPtrArray *images; // image_usage_t
} usage_t;

// A report that was cut short gives what it has, without `is_complete`.
usage_t usage_read(const char *path);

extern const char *const area_names[AREA_COUNT];

// "10 pages, 3 resident, 0 dirty"
char *describe_pages(const GString *pages);
// "ro 1200, rw 64, ..."
char *describe_bytes(const report_counts_t *counts);
// Shrinks a page map to at most `most` letters. Each stands for the costliest of `*scale` pages.
GString *scale_pages(const GString *pages, size_t most, size_t *scale);

// Shows at most `most` extended classes for each image.
void append_usage(GString *out, const usage_t *usage, guint most);
// `usages` holds usage_t.
void append_usage_svg(GString *out, const GArray *usages);
