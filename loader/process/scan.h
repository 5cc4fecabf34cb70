// Finds the images that the dynamic linker has mapped into this process.
#pragma once

#include "loader/process/images.h"

// Where a scan ended. The next one passes over the files before it, unless one has been closed.
typedef struct {
    size_t files;
    unsigned long long closed;
} scan_mark_t;

typedef struct {
    image_t *images; // in load order, for the caller to free
    size_t count;
    scan_mark_t mark;
} scan_t;

// Scans all files after the mark or, if `address` is not null, only the file that holds it. Only
// that is safe outside a constructor: another thread's dlopen may be half done. Takes the dynamic
// linker's lock. Returns false if memory ran out.
bool scan_files(scan_mark_t after, const void *address, scan_t *result);
