// Probing an image's hash tables.
#pragma once

#include "loader/format/section.h"

typedef struct {
    const slot_t *slots;
    uint32_t mask, hash, next, left;
} table_probe_t;

// A reader of files first checks that the table's slots lie in the image.
static inline table_probe_t table_probe(const span_t *table, uint32_t hash)
{
    return (table_probe_t){span_items(table), table->count - 1, hash, hash, table->count};
}

// The next slot that holds the hash, in link order, or null. It ends even if no slot is empty.
static inline const slot_t *table_next(table_probe_t *probe)
{
    for (; probe->left; probe->left--) {
        const slot_t *slot = &probe->slots[probe->next++ & probe->mask];
        if (!slot->record) break;
        if (slot->hash != probe->hash) continue;
        probe->left--;
        return slot;
    }
    probe->left = 0;
    return NULL;
}
