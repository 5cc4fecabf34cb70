// Loading may not visit an image's names, so at first a search probes each image's own table.
// Once that has cost as much as merging the tables would, they are merged into an index, and
// searches stop slowing with the number of images.
#include "loader/names.h"

#include "loader/atomic.h"

#include <stdlib.h>
#include <string.h>

enum { FEW_IMAGES = 8 };

// An entry is a hash above an image's number plus one; 0 if it is empty.
typedef struct name_index {
    struct name_index *outgrown; // kept, since a search may be reading it
    size_t mask, count;
    uint32_t merged; // images before this one are in it
    uint64_t entries[];
} index_t;

static struct kind_state {
    index_t *index;
    uint32_t measured; // images not merged, up to this one, have `slots_left` slots
    size_t slots_left, probes;
} states[TABLE_COUNT];

static inline const span_t *table_of(const image_t *image, table_kind_t kind)
{
    static const span_t empty;
    if (kind == TABLE_CATEGORIES && !image->header->unfolded_categories.count) return &empty;
    return &image->header->tables[kind];
}

// Categories are never sought by name.
static const char *record_name(table_kind_t kind, const void *record)
{
    switch (kind) {
    case TABLE_CLASSES:
        return rel_follow(&((const class_pair_t *)record)->cls.name);
    case TABLE_PROTOCOLS:
        return rel_follow(&((const protocol_t *)record)->name);
    default:
        return record;
    }
}

static bool image_has(const image_t *image, table_kind_t kind, const slot_t *wanted)
{
    const char *name = record_name(kind, rel_follow(&wanted->record));
    table_probe_t probe = table_probe(table_of(image, kind), wanted->hash);
    for (const slot_t *slot; (slot = table_next(&probe));)
        if (strcmp(record_name(kind, rel_follow(&slot->record)), name) == 0) return true;
    return false;
}

static void merge_slot(index_t *index, table_kind_t kind, uint32_t image, const slot_t *slot)
{
    bool first_is_enough = kind == TABLE_SELECTORS || kind == TABLE_PROTOCOLS;
    uint64_t wanted = (uint64_t)slot->hash << 32 | (image + 1), entry;
    size_t i = slot->hash;
    for (; (entry = index->entries[i & index->mask]); i++) {
        if (entry == wanted) return;
        if (first_is_enough && entry >> 32 == slot->hash &&
            image_has(images[(uint32_t)entry - 1], kind, slot))
            return;
    }
    STORE(index->entries[i & index->mask], wanted, RELAXED);
    index->count++;
}

static void merge(table_kind_t kind)
{
    struct kind_state *state = &states[kind];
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
            if (slots[i].record) merge_slot(index, kind, image, &slots[i]);
    }
    STORE(index->merged, image_count, RELEASE);
    STORE(state->index, index, RELEASE);
    state->slots_left = state->probes = 0;
}

static inline name_search_t begin(table_kind_t kind, uint32_t hash)
{
    const index_t *index = LOAD(states[kind].index, ACQUIRE);
    uint32_t merged = index ? LOAD(index->merged, ACQUIRE) : 0;
    return (name_search_t){
        kind, hash, index, hash, merged, merged, .image_count = LOAD(image_count, ACQUIRE)};
}

static inline bool is_settled(const name_search_t *search)
{
    return search->image_count - search->merged <= FEW_IMAGES;
}

name_search_t names_search(table_kind_t kind, uint64_t hash)
{
    name_search_t search = begin(kind, hash);
    if (is_settled(&search)) return search;
    struct kind_state *state = &states[kind];
    for (; state->measured < image_count; state->measured++)
        state->slots_left += table_of(images[state->measured], kind)->count;
    state->probes += image_count - search.merged;
    if (state->probes > state->slots_left) merge(kind);
    return begin(kind, hash);
}

static inline const image_t *next_image(name_search_t *search)
{
    image_t *const *list = LOAD(images, ACQUIRE);
    while (search->index) {
        const index_t *index = search->index;
        uint64_t entry = LOAD(index->entries[search->index_position++ & index->mask], RELAXED);
        if (!entry)
            search->index = NULL;
        else if (entry >> 32 == search->hash && (uint32_t)entry <= search->merged)
            return list[(uint32_t)entry - 1];
    }
    return search->next_image < search->image_count ? list[search->next_image++] : NULL;
}

const void *names_next(name_search_t *search)
{
    const slot_t *slot;
    while (!(slot = table_next(&search->probe))) {
        if (!(search->image = next_image(search))) return NULL;
        search->probe = table_probe(table_of(search->image, search->kind), search->hash);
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
    name_search_t search = begin(kind, hash);
    if (!is_settled(&search)) return false;
    *first = NULL;
    for (const void *record; (record = names_next(&search));) {
        if (strcmp(record_name(kind, record), name) != 0) return false;
        if (!*first) *first = record;
        if (kind != TABLE_SELECTORS) break; // a later selector may still collide
    }
    return true;
}
