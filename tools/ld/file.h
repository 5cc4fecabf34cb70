// The linker's input files and archives, as far as Objective-C goes. Whatever makes no sense here
// is left for the linker to complain of. All of it lasts until the program ends.
#pragma once

#include "tools/support/job.h"

enum {
    NEEDS_PACKING = 1 << 0,
    IS_PACKED = 1 << 1,
    HAS_CLASSES = 1 << 2, // or categories
    USES_RUNTIME = 1 << 3,
    IS_BITCODE = 1 << 4,
    IS_SHARED = 1 << 5,
    USES_SWIFT = 1 << 6,
    IS_FOREIGN = 1 << 7, // built for another runtime
};

typedef struct {
    char *name;     // a path, or "archive(member)"
    char *identity; // see overlay_names.h; null for a member that lies inside its archive
    const uint8_t *bytes;
    size_t size;
    unsigned traits;  // of an archive, those of all its members
    uint16_t machine; // 0 if unknown
    GArray *members;  // member_t; null unless this is an archive
    bool is_thin;     // an archive that names its members, and does not hold them
    bool is_member;
    bool is_ours;    // one of the libraries that objro-ld adds
    bool is_changed; // `bytes` is no longer what is on disk
    bool was_opened; // by the linker, in its last run
    char *label;     // a symbol that was added to it, for -ObjC
} file_t;

typedef struct member {
    file_t *file; // null for one of the archive's own tables, or if a thin archive's is missing
    size_t offset, size; // of its header in the archive, and of what follows that
    size_t copy_offset;  // of its header in the copy that the overlay has, or 0
    // If a thin archive's member lies inside a full archive, the entry for it there; or null.
    const struct member *nested;
} member_t;

// Null if there is no such file, or it cannot be read. A file with several names is read once.
file_t *open_file(const char *path);
// Every file_t so far, with the members of archives, in the order that they were met.
GPtrArray *known_files(void);
// Adds one that lies inside an archive, and fills in its traits.
file_t *add_member(char *name, const uint8_t *bytes, size_t size);
// Gives a file the contents of another, which takes its place from now on.
void replace_contents(file_t *file, const char *path);
// The path of one file in memory, for writing something that read_whole() then takes back. With
// thousands of archive members, a file on disk for each would take most of the link's time.
const char *memory_file(void);
const uint8_t *read_whole(const char *path, size_t *size);
// Whether the file's name is that of an Objective-C runtime, such as libobjc.so.4.
bool is_runtime_path(const char *path);
// Whether these bytes are anywhere in the file.
bool holds_text(const file_t *file, const char *text);

// Fills in members. Returns false if the file is no archive, or a damaged one.
bool read_archive(file_t *archive);
// Writes a copy in which members have the contents of the paths that `substitutes` maps them to,
// and their labels are in the index. With `holds_members`, even a thin archive's copy is a full
// one.
void write_archive(const file_t *archive, GHashTable *substitutes, bool holds_members,
                   const char *path);
