// A hash map from 64-bit keys to pointers that are not null. A zeroed map is empty. A library's
// map would cost every process that library's load.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t key;
    void *value;
} map_entry_t;

typedef struct {
    map_entry_t *entries;
    uint32_t count, capacity;
} map_t;

// A quick hash for choosing one of a few stripes or slots; use its top bits.
static inline uint64_t spread(uint64_t key)
{
    return key * 0x9E3779B97F4A7C15;
}

// A hash for tables of any size. One multiplication is not enough: it leaves evenly spaced keys
// evenly spaced, and at some spacings they then fall in a few long runs.
static inline uint32_t scramble(uint64_t key)
{
    key = spread(key);
    return spread(key ^ key >> 32) >> 32;
}

static inline uint32_t map_home(const map_t *map, uint64_t key)
{
    return scramble(key) & (map->capacity - 1);
}

// The key's entry, or the empty one where it would go. The map must have a capacity.
static inline map_entry_t *map_entry(const map_t *map, uint64_t key)
{
    uint32_t i = map_home(map, key);
    while (map->entries[i].value && map->entries[i].key != key)
        i = (i + 1) & (map->capacity - 1);
    return &map->entries[i];
}

static inline void *map_get(const map_t *map, uint64_t key)
{
    return map->count ? map_entry(map, key)->value : NULL;
}

// These return the value that the key had, or null.
void *map_put(map_t *map, uint64_t key, void *value);
void *map_remove(map_t *map, uint64_t key);

void map_clear(map_t *map);

#define MAP_EACH(entry, map)                                                                     \
    for (map_entry_t *entry = (map)->entries; entry && entry < (map)->entries + (map)->capacity; \
         entry++)                                                                                \
        if (entry->value)
