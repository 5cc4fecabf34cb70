// A linker's command line, and the steps that objro-ld takes on it.
#pragma once

#include "tools/ld/file.h"

// One argument, or an option with its value.
typedef struct {
    const char *word, *value;         // `value` may be null; a null `word` leaves the item out
    file_t *file;                     // what it names, if that is an input
    bool is_static, is_whole_archive; // the options in force
} item_t;

typedef struct {
    GQueue items; // item_t
    GPtrArray *library_folders;
    item_t *output;
    const char *dependency_file;
    const char *optimization; // for bitcode
    GStrvBuilder *wrapped;
    uint16_t machine;
    unsigned traits; // of all inputs, but for shared libraries
    bool is_shared, is_relocatable, keeps_objc_members;
    item_t *runtime_request; // -lobjc

    char **clang;
    const char *linker, *scratch;
} link_t;

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define EACH_ITEM(node, link) for (GList *node = (link)->items.head; node; node = node->next)

// line.c
void read_line(link_t *link, char **arguments);
// Null if no folder has it for the link's CPU.
file_t *find_library(const link_t *link, const char *name, bool is_static);
// Before `next`, or last if that is null.
item_t *insert_item(link_t *link, GList *next, const char *word, const char *value);
char **linker_command(const link_t *link);
// A new path in the scratch folder, that ends in `name`.
char *scratch_path(const link_t *link, const char *name);

// libraries.c
void add_libraries(link_t *link);
// members.c
void take_members(link_t *link);
// objects.c
void pack_objects(link_t *link);
