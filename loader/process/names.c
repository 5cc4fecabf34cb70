// Loading may not visit an image's names, so at first a search probes each image's own table.
// Once that has cost as much as merging the tables would, they are merged into an index, and a
// search takes one probe however many images there are.
#include "loader/process/names.h"

#include "loader/process/atomic.h"

#include <stdlib.h>
#include <string.h>

// Merging a slot costs about this many probes, mostly in the pages that it dirties.
enum { PROBES_PER_SLOT = 4, TAG_SHIFT = 48 };

// An entry is a record's address below a tag made from its hash; 0 if it is empty.
typedef struct name_index {
    struct name_index *outgrown; // kept, since a search may be reading it
    size_t mask, count;
    uint32_t merged; // images before this one are in it
    uint64_t entries[];
} index_t;

static struct kind_state {
    index_t *index;
    uint32_t measured; // images not merged, up to this one, have `slots_left` slots
    size_t slots_left;
    size_t probes; // since the last merge; a race may lose some
} states[TABLE_COUNT];

static inline const span_t *table_of(const image_t *image, table_kind_t kind)
{
    static const span_t empty;
    if (kind == TABLE_CATEGORIES && !image->header->unfolded_categories.count) return &empty;
    return &image->header->tables[kind];
}

// Categories are never sought by name.
static inline const char *record_name(table_kind_t kind, const void *record)
{
    if (kind == TABLE_CLASSES) return rel_follow(&((const class_pair_t *)record)->cls.name);
    return kind == TABLE_PROTOCOLS ? rel_follow(&((const protocol_t *)record)->name) : record;
}

static inline uint64_t tag_of(uint32_t hash)
{
    return (uint64_t)(hash ^ hash >> 16) << TAG_SHIFT;
}

// The entry's record, if it has the hash's tag.
static inline const void *record_in(uint64_t entry, uint32_t hash)
{
    entry ^= tag_of(hash);
    return entry >> TAG_SHIFT ? NULL : (const void *)entry;
}

static void merge_slot(index_t *index, table_kind_t kind, const slot_t *slot)
{
    bool first_is_enough = kind == TABLE_SELECTORS || kind == TABLE_PROTOCOLS;
    const void *record = rel_follow(&slot->record);
    size_t i = slot->hash;
    for (uint64_t entry; (entry = index->entries[i & index->mask]); i++) {
        const void *other = first_is_enough ? record_in(entry, slot->hash) : NULL;
        if (other && strcmp(record_name(kind, other), record_name(kind, record)) == 0) return;
    }
    STORE(index->entries[i & index->mask], (uintptr_t)record | tag_of(slot->hash), RELEASE);
    index->count++;
}

static void merge(table_kind_t kind)
{
    struct kind_state *state = &states[kind];
    STORE(state->probes, 0, RELAXED);
    index_t *index = state->index;
    size_t most = (index ? index->count : 0) + state->slots_left;
    if (!index || most > index->mask / 4 * 3) {
        // Starting again, instead of rehashing, keeps equal hashes in load order.
        size_t capacity = 64;
        while (most > (capacity - 1) / 4 * 3)
            capacity *= 2;
        index = calloc(1, sizeof *index + capacity * sizeof *index->entries);
        if (!index) return; // searches stay right without it
        *index = (index_t){state->index, .mask = capacity - 1};
    }
    for (uint32_t image = index->merged; image < image_count; image++) {
        const span_t *table = table_of(images[image], kind);
        const slot_t *slots = span_items(table);
        for (uint32_t i = 0; i < table->count; i++)
            if (slots[i].record) merge_slot(index, kind, &slots[i]);
    }
    STORE(index->merged, image_count, RELEASE);
    STORE(state->index, index, RELEASE);
    STORE(state->slots_left, 0, RELAXED);
}

name_search_t names_search_as_is(table_kind_t kind, uint64_t hash)
{
    const index_t *index = LOAD(states[kind].index, ACQUIRE);
    uint32_t merged = index ? LOAD(index->merged, ACQUIRE) : 0;
    return (name_search_t){kind, hash,   index,
                           hash, merged, .image_count = LOAD(image_count, ACQUIRE)};
}

// Counts the search's probes, and says whether they have now paid for a merge.
static inline bool merge_is_due(const name_search_t *search)
{
    if (search->next_image == search->image_count) return false;
    struct kind_state *state = &states[search->kind];
    size_t probes = LOAD(state->probes, RELAXED) + search->image_count - search->next_image;
    STORE(state->probes, probes, RELAXED);
    return probes > LOAD(state->slots_left, RELAXED) * PROBES_PER_SLOT;
}

name_search_t names_search(table_kind_t kind, uint64_t hash)
{
    struct kind_state *state = &states[kind];
    for (; state->measured < image_count; state->measured++)
        STORE(state->slots_left, state->slots_left + table_of(images[state->measured], kind)->count,
              RELAXED);
    name_search_t search = names_search_as_is(kind, hash);
    if (!merge_is_due(&search)) return search;
    merge(kind);
    return names_search_as_is(kind, hash);
}

const void *names_next(name_search_t *search)
{
    for (const index_t *index; (index = search->index);) {
        uint64_t entry = LOAD(index->entries[search->index_position++ & index->mask], ACQUIRE);
        if (!entry)
            search->index = NULL;
        else if (record_in(entry, search->hash))
            return record_in(entry, search->hash);
    }
    const slot_t *slot;
    while (!(slot = table_next(&search->probe))) {
        if (search->next_image == search->image_count) return NULL;
        const image_t *image = LOAD(images, ACQUIRE)[search->next_image++];
        search->probe = table_probe(table_of(image, search->kind), search->hash);
    }
    return rel_follow(&slot->record);
}

const void *names_find(table_kind_t kind, const char *name, uint64_t hash)
{
    name_search_t search = names_search(kind, hash);
    for (const void *record; (record = names_next(&search));)
        if (strcmp(record_name(kind, record), name) == 0) return record;
    return NULL;
}

__attribute__((flatten)) bool names_find_if_plain(table_kind_t kind, const char *name,
                                                  uint64_t hash, const void **first)
{
    name_search_t search = names_search_as_is(kind, hash);
    if (merge_is_due(&search)) return false;
    *first = NULL;
    for (const void *record; (record = names_next(&search));) {
        if (strcmp(record_name(kind, record), name) != 0) return false;
        if (!*first) *first = record;
        if (kind != TABLE_SELECTORS) break; // a later selector may still collide
    }
    return true;
}
