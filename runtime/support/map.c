// Changing a map. It probes linearly, and is between an eighth and three quarters full.
#include "runtime/support/map.h"

#include "runtime/support/memory.h"

enum { SMALLEST = 4, SHRINK_ABOVE = 16 };

static void resize(map_t *map, size_t capacity)
{
    if (capacity > UINT32_MAX) fatal("a table has outgrown 2^31 entries");
    map_t next = {must_calloc(capacity, sizeof(map_entry_t)), map->count, capacity};
    MAP_EACH (entry, map)
        *map_entry(&next, entry->key) = *entry;
    free(map->entries);
    *map = next;
}

void *map_put(map_t *map, uint64_t key, void *value)
{
    if (map->count >= map->capacity / 4 * 3)
        resize(map, map->capacity ? (size_t)map->capacity * 2 : SMALLEST);
    map_entry_t *entry = map_entry(map, key);
    void *old = entry->value;
    *entry = (map_entry_t){key, value};
    map->count += !old;
    return old;
}

void *map_remove(map_t *map, uint64_t key)
{
    if (!map->count) return NULL;
    map_entry_t *entries = map->entries;
    uint32_t mask = map->capacity - 1, hole = map_entry(map, key) - entries;
    void *old = entries[hole].value;
    if (!old) return NULL;

    // Close the gap, so that no search stops short at it.
    for (uint32_t i = (hole + 1) & mask; entries[i].value; i = (i + 1) & mask) {
        if (((i - map_home(map, entries[i].key)) & mask) < ((i - hole) & mask)) continue;
        entries[hole] = entries[i];
        hole = i;
    }
    entries[hole].value = NULL;
    if (--map->count < map->capacity / 8 && map->capacity > SHRINK_ABOVE)
        resize(map, map->capacity / 2);
    return old;
}

void map_clear(map_t *map)
{
    free(map->entries);
    *map = (map_t){0};
}
