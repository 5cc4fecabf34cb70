// Loading may not visit an image's names, so at first a search probes each image's own table.
// Once that has cost as much as merging the tables would, they are merged into an index, and
// searches stop slowing with the number of images.
#include "loader/names.h"

#include <stdlib.h>
#include <string.h>

enum { FEW_IMAGES = 8 };

typedef struct {
    uint32_t hash;
    uint32_t image; // its number plus one; 0 in an empty entry
} entry_t;

static struct name_index {
    entry_t *entries;
    size_t capacity, count;
    uint32_t merged;   // images before this one are in the index
    uint32_t measured; // and those from `merged` up to this one have `slots_left` slots
    size_t slots_left, probes;
} indexes[TABLE_COUNT];

static const span_t *table_of(uint32_t image, table_kind_t kind)
{
    static const span_t empty;
    const header_t *header = images[image]->header;
    if (kind == TABLE_CATEGORIES && !header->unfolded_categories.count) return &empty;
    return &header->tables[kind];
}

const char *record_name(table_kind_t kind, const void *record)
{
    switch (kind) {
    case TABLE_CLASSES:
        return rel_follow(&((const class_pair_t *)record)->cls.name);
    case TABLE_PROTOCOLS:
        return rel_follow(&((const protocol_t *)record)->name);
    case TABLE_CATEGORIES:
        return class_ref_name(&((const category_t *)record)->cls);
    default:
        return record;
    }
}

static bool image_has(uint32_t image, table_kind_t kind, const slot_t *wanted)
{
    const char *name = record_name(kind, rel_follow(&wanted->record));
    table_probe_t probe = table_probe(table_of(image, kind), wanted->hash);
    for (const slot_t *slot; (slot = table_next(&probe));)
        if (strcmp(record_name(kind, rel_follow(&slot->record)), name) == 0) return true;
    return false;
}

static void merge_slot(table_kind_t kind, uint32_t image, const slot_t *slot)
{
    struct name_index *index = &indexes[kind];
    bool first_is_enough = kind == TABLE_SELECTORS || kind == TABLE_PROTOCOLS;
    for (size_t i = slot->hash;; i++) {
        entry_t *entry = &index->entries[i & (index->capacity - 1)];
        if (!entry->image) {
            *entry = (entry_t){slot->hash, image + 1};
            index->count++;
            return;
        }
        if (entry->hash != slot->hash) continue;
        if (entry->image == image + 1) return;
        if (first_is_enough && image_has(entry->image - 1, kind, slot)) return;
    }
}

static void merge(table_kind_t kind)
{
    struct name_index *index = &indexes[kind];
    size_t most = index->count + index->slots_left;
    if (most > index->capacity / 4 * 3) {
        size_t capacity = 64;
        while (most > capacity / 4 * 3)
            capacity *= 2;
        entry_t *entries = calloc(capacity, sizeof *entries);
        if (!entries) return; // searches stay right without it
        free(index->entries);
        // Starting again, instead of rehashing, keeps equal hashes in load order.
        *index = (struct name_index){entries, capacity, .measured = index->measured};
    }
    for (; index->merged < image_count; index->merged++) {
        const span_t *table = table_of(index->merged, kind);
        const slot_t *slots = span_items(table);
        for (uint32_t i = 0; i < table->count; i++)
            if (slots[i].record) merge_slot(kind, index->merged, &slots[i]);
    }
    index->slots_left = index->probes = 0;
}

name_search_t names_search(table_kind_t kind, uint64_t hash)
{
    struct name_index *index = &indexes[kind];
    if (image_count - index->merged > FEW_IMAGES) {
        for (; index->measured < image_count; index->measured++)
            index->slots_left += table_of(index->measured, kind)->count;
        index->probes += image_count - index->merged;
        if (index->probes > index->slots_left) merge(kind);
    }
    return (name_search_t){kind, hash, hash, index->merged, .index_done = !index->count};
}

// The number of the next image to probe; image_count if there is none.
static uint32_t next_image(name_search_t *search)
{
    const struct name_index *index = &indexes[search->kind];
    while (!search->index_done) {
        const entry_t *entry = &index->entries[search->index_position++ & (index->capacity - 1)];
        if (!entry->image)
            search->index_done = true;
        else if (entry->hash == search->hash)
            return entry->image - 1;
    }
    return search->next_image < image_count ? search->next_image++ : image_count;
}

const void *names_next(name_search_t *search)
{
    const slot_t *slot;
    while (!(slot = table_next(&search->probe))) {
        uint32_t image = next_image(search);
        if (image == image_count) return NULL;
        search->image = images[image];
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
