// A linker's command line, and the steps that objro-ld takes on it. main.c gives the whole plan.
#pragma once

#include "tools/ld/file.h"

// What objro-cc and clang asked for.
typedef struct {
    char **arguments, **clang;
    const char *linker;
    bool keeps_objc_members;
    bool substitutes_by_name; // the linker cannot load the overlay's library
    bool needs_trial;         // the linker has passed over an object that the command line names
} invocation_t;

// One argument, or an option with its value.
typedef struct {
    const char *word, *value; // `value` may be null; a null `word` leaves the item out
    file_t *file;             // the input that it seems to name
    const char *library;      // the NAME of -lNAME
    bool is_static;           // whether -Bstatic is in force
    bool is_forced;           // by -force_load
    bool upsets_trial;        // it writes a side file, or reorders or encodes the output
} item_t;

typedef struct {
    invocation_t *invocation;
    GQueue items; // item_t
    GPtrArray *library_folders;
    item_t *output;
    const char *refused_option; // one that cannot work with Objective-C, or null
    const char *optimization;   // for bitcode
    uint16_t machine;
    unsigned traits; // of all known inputs, but for shared libraries
    bool is_shared, is_relocatable, keeps_objc_members, loads_all_archives;
    bool may_skip_objects; // naming an object does not make it a part of the link
    bool excludes_libraries, forbids_undefined, has_plugin;
    bool names_runtime, wants_static_runtime; // with -lobjc or the like
    bool has_own_send;                        // libobjro-send.a is to define objc_msgSend
} link_t;

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define EACH_ITEM(node, link) for (GList *node = (link)->items.head; node; node = node->next)

// line.c
link_t *read_line(invocation_t *invocation);
// Null if no folder has it for the link's CPU.
file_t *find_library(const link_t *link, const char *name, bool is_static);
// Whether it is for the link's CPU, and not a library that objro-ld adds.
bool is_users_input(const link_t *link, const file_t *file);
// An object or a member, of the link's, that has yet to be packed.
bool is_unpacked(const link_t *link, const file_t *file);
// Before `next`, or last if that is null.
item_t *insert_item(link_t *link, GList *next, const char *word, const char *value);
char **linker_command(const link_t *link);
// A new path in the scratch folder, that ends in `name`.
char *scratch_path(const char *name);

// frameworks.c
void add_frameworks(link_t *link);

// libraries.c
// Names the library by its path, before `next`, with an rpath if it needs one.
item_t *insert_library(link_t *link, GList *next, const file_t *library);
bool needs_runtime(const link_t *link);
// Where the user's inputs end, and clang's start; or null.
GList *first_system_item(const link_t *link);
// Returns the place for the object with the class section.
GList *add_libraries(link_t *link);

// prepare.c
void compile_bitcode(const link_t *link);
void keep_objc_members(link_t *link);
// Gives an object that has just been compiled the symbols that gnustep-make looks for.
void name_classes(const char *path);
