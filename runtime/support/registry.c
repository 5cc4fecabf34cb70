// Adding to a registry, and growing it.
#include "runtime/support/registry.h"

#include "runtime/support/lock.h"
#include "runtime/support/memory.h"

enum { FIRST_CAPACITY = 16 };

static void insert(struct registry_table *table, size_t key_offset, void *record)
{
    uint32_t i = scramble(registry_key(record, key_offset));
    while (table->slots[i & table->mask])
        i++;
    STORE(table->slots[i & table->mask], record, RELEASE);
    table->count++;
}

static struct registry_table *larger_table(struct registry_table *old, size_t key_offset)
{
    size_t capacity = old ? 2 * ((size_t)old->mask + 1) : FIRST_CAPACITY;
    if (capacity > UINT32_MAX) fatal("a table has outgrown 2^31 entries");
    struct registry_table *table = must_calloc(1, sizeof *table + capacity * sizeof(void *));
    *table = (struct registry_table){old, .mask = capacity - 1};
    for (size_t i = 0; old && i <= old->mask; i++)
        if (old->slots[i]) insert(table, key_offset, old->slots[i]);
    return table;
}

void registry_add(registry_t *registry, size_t key_offset, void *record)
{
    assert_locked(runtime_lock);
    struct registry_table *table = *registry;
    if (!table || table->count >= table->mask / 4 * 3) table = larger_table(table, key_offset);
    insert(table, key_offset, record);
    STORE(*registry, table, RELEASE);
}
