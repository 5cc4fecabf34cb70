// The checked records that a command works on.
#pragma once

#include "loader/file/read.h"

#include <glib.h>

typedef struct {
    const header_t *header;
    const void *record;
} entry_t;

// Arrays of entry_t, in link order or the order asked for.
typedef struct {
    const objro_file_t *file;
    GArray *classes, *categories, *protocols;
} contents_t;

#define EACH_ENTRY(entry, array)                                          \
    for (const entry_t *(entry) = (const entry_t *)(void *)(array)->data; \
         (entry) && (entry) < (const entry_t *)(void *)(array)->data + (array)->len; (entry)++)

// Reads everything or, if there are `names`, just the classes, categories and protocols that match
// them as shell patterns. Nothing is kept after an error.
bool contents_read(contents_t *contents, const objro_file_t *file, char **names,
                   objro_error_t *error);
void contents_free(contents_t *contents);

// Each ends the program on an error.
objro_file_t *open_or_fail(const char *path);
contents_t contents_or_fail(const objro_file_t *file, char **names);
void report_error(const objro_error_t *error);

// A Swift class's name demangled, or any other as it is.
char *display_name(const char *name);

static inline const char *class_name(const class_pair_t *pair)
{
    return rel_follow(&pair->cls.name);
}

static inline const class_ro_t *class_side(const class_pair_t *pair, int side)
{
    return side == SIDE_CLASS ? &pair->meta : &pair->cls;
}

// The name of item `index` in a list of adopted protocols.
static inline const char *adopted_name(const span_t *list, uint32_t index)
{
    return rel_follow(&((const protocol_t *)span_target(list, index))->name);
}

typedef struct {
    const char *name, *types;
} named_method_t;

// A list of method_t, or of protocol_method_t, as named_method_t. The first is sorted by name,
// since the order of hashes means nothing to a reader; the second stays as declared.
GArray *named_methods(const header_t *header, const span_t *list);
GArray *named_protocol_methods(const header_t *header, const span_t *list, bool extended);

// The forms of `objro dump`.
void print_declarations(const contents_t *contents);
void print_raw(const contents_t *contents);
void print_json(const contents_t *contents);
void print_dot(const contents_t *contents);
// `objro stat`, with at most `most` names in each list.
void print_stat(const contents_t *contents, guint most);
