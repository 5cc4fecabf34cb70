// Look-up by name across the process's images. The caller keeps other threads out, but for
// names_find_if_plain.
#pragma once

#include "loader/format/table.h"
#include "loader/process/images.h"

typedef struct {
    table_kind_t kind;
    uint32_t hash;
    const struct name_index *index; // null once it has no more to give
    uint32_t index_position, next_image, image_count;
    table_probe_t probe;
} name_search_t;

name_search_t names_search(table_kind_t kind, uint64_t hash);

// The next record whose name may have the hash, in load order, or null. Later copies of a
// selector or protocol, and images whose categories are all folded, may be passed over.
const void *names_next(name_search_t *search);

// The first class, protocol or selector with the name, or null.
const void *names_find(table_kind_t kind, const char *name, uint64_t hash);

// The same, safe beside other threads' calls. Returns false if the case needs a fuller look: the
// index is due for work, or another name's hash is like this one's.
bool names_find_if_plain(table_kind_t kind, const char *name, uint64_t hash, const void **first);
