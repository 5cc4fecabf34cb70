// A hash table of records that are never removed, which any thread or signal handler may read with
// no lock. Each record holds its own 64-bit key, `key_offset` bytes from its start. A zeroed
// registry is empty.
//
// A slot changes only once, from null to a finished record. A table that is outgrown is replaced by
// a larger one but not freed, since a reader may still be in it.
#pragma once

#include "loader/process/atomic.h"
#include "runtime/support/map.h"

typedef struct registry_table {
    struct registry_table *outgrown;
    uint32_t count, mask;
    void *slots[];
} *registry_t;

static inline uint64_t registry_key(const void *record, size_t key_offset)
{
    return *(const uint64_t *)((const char *)record + key_offset);
}

// The record with the key, or null.
static inline void *registry_find(const registry_t *registry, size_t key_offset, uint64_t key)
{
    const struct registry_table *table = LOAD(*registry, ACQUIRE);
    if (!table) return NULL;
    for (uint32_t i = scramble(key);; i++) {
        void *record = LOAD(table->slots[i & table->mask], ACQUIRE);
        if (!record || registry_key(record, key_offset) == key) return record;
    }
}

// Adds a record whose key is new. Needs runtime_lock.
void registry_add(registry_t *registry, size_t key_offset, void *record);
