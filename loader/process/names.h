// Look-up by name across the process's images. Only one thread at a time may be in names_search or
// names_find, since they may build an index. The other calls need no lock.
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

// The same, but it never builds the index. A signal handler may call it.
name_search_t names_search_as_is(table_kind_t kind, uint64_t hash);

// The next record whose name may have the hash, in load order, or null. Later copies of a
// selector or protocol, and images whose categories are all folded, may be passed over.
const void *names_next(name_search_t *search);

// The first class, protocol or selector with the name, or null.
const void *names_find(table_kind_t kind, const char *name, uint64_t hash);

// The same with no lock. Returns false if the caller must use names_find after all: because it is
// time to build the index, or because another name has a hash like this one's.
bool names_find_if_plain(table_kind_t kind, const char *name, uint64_t hash, const void **first);
