// The linker's input files and archives, as far as Objective-C goes. Whatever makes no sense here
// is left for the linker to complain of. All of it lasts until the program ends.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    NEEDS_PACKING = 1 << 0,
    IS_PACKED = 1 << 1,
    HAS_CLASSES = 1 << 2, // or categories
    USES_RUNTIME = 1 << 3,
    IS_BITCODE = 1 << 4,
    IS_SHARED = 1 << 5,
    USES_SWIFT = 1 << 6,
};

typedef struct {
    char *name; // a path, or "archive(member)"
    uint8_t *bytes;
    size_t size;
    unsigned traits;  // of an archive, those of all its members
    uint16_t machine; // 0 if unknown

    GPtrArray *members;   // file_t; null unless this is an archive
    const uint8_t *index; // an archive's table of symbols; may be null
    size_t index_size;
    size_t header_offset; // a member's, in its archive
    bool is_taken;        // a member that the link now names by itself
} file_t;

// Null if there is no such file. A file named twice is read once.
file_t *open_file(const char *path);
// Fills in traits and machine.
void scan_object(file_t *file);

// Fills in members and index. Returns false if the file is no archive.
bool read_archive(file_t *archive);
// Writes a copy in which each member has a name that no other has: a linker's trace gives nothing
// but names. It numbers them as it adds them to `numbered`.
void write_numbered_archive(const file_t *archive, const char *path, GPtrArray *numbered);
#define NUMBERED_PREFIX "objro#"
