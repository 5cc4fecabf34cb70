// Writes method caches. They probe linearly, and are at most three quarters full.
#include "runtime/class/cache.h"

#include "runtime/support/arena.h"
#include "runtime/support/map.h"

#include <objro/spi.h>

enum { SMALLEST = 4, ROOMY_FROM = 16, ROOMY_BELOW = 512, LARGEST = 1 << 16 }; // in buckets
enum { ROOMY_TOTAL = 96 << 10 };                                              // in bytes

static size_t total_size; // of every class's table

// clang's class records name this. Packing drops them, so nothing reads it.
struct objc_cache {
    uintptr_t unused;
} _objc_empty_cache;

typedef struct {
    bucket_t *buckets;
    size_t count;
} table_t;

static table_t table_of(Class cls)
{
    return (table_t){(bucket_t *)((uintptr_t)cls + cls->buckets),
                     cls->buckets ? cls->mask / BUCKET_SIZE + 1 : 0};
}

size_t cache_size(Class cls)
{
    return table_of(cls).count * BUCKET_SIZE;
}

// Where the search for the key starts.
static size_t home_of(table_t table, uintptr_t key)
{
    return key / BUCKET_SIZE & (table.count - 1);
}

// The key's bucket, or the empty one where it would go.
static bucket_t *bucket_for(table_t table, uintptr_t key)
{
    size_t i = home_of(table, key);
    while (table.buckets[i].key && table.buckets[i].key != key)
        i = (i + 1) & (table.count - 1);
    return &table.buckets[i];
}

static void fill_bucket(Class cls, table_t table, bucket_t entry)
{
    bucket_t *bucket = bucket_for(table, entry.key);
    cls->occupied += !bucket->key;
    STORE(bucket->value, entry.value, RELEASE);
    STORE(bucket->key, entry.key, RELEASE);
}

static void grow_table(Class cls)
{
    table_t old = table_of(cls), table = {.count = old.count ? 2 * old.count : SMALLEST};
    table.buckets = arena_take(ARENA_CACHES, table.count * BUCKET_SIZE);
    total_size += (table.count - old.count) * BUCKET_SIZE;
    cls->occupied = 0;
    // The busiest selectors mostly came first, and so are where a send looks first. Moving those
    // entries before the others keeps every one of them there.
    for (int wants_home = true; wants_home >= false; wants_home--)
        for (size_t i = 0; i < old.count; i++)
            if (old.buckets[i].value && (home_of(old, old.buckets[i].key) == i) == wants_home)
                fill_bucket(cls, table, old.buckets[i]);
    STORE(cls->buckets, (intptr_t)table.buckets - (intptr_t)cls, RELEASE);
    STORE(cls->mask, (table.count - 1) * BUCKET_SIZE, RELEASE);
    if (old.count) arena_give(ARENA_CACHES, old.buckets, old.count * BUCKET_SIZE);
}

// A class that is sent many selectors is a busy one, and a second probe nearly doubles the cost of
// a send. So its table grows early if a selector's place is taken. That stops when the table, or
// all tables together, reach a size where the memory matters more.
static bool needs_room(Class cls, uintptr_t key)
{
    table_t table = table_of(cls);
    if (!table.count) return true;
    if (bucket_for(table, key)->key) return false;
    if (cls->occupied >= table.count / 4 * 3) return true;
    return total_size < ROOMY_TOTAL && table.count >= ROOMY_FROM && table.count < ROOMY_BELOW &&
           cls->occupied >= table.count / 4 && table.buckets[home_of(table, key)].key;
}

static map_t missed_selectors; // a set

bool cache_has_missed(SEL sel)
{
    return map_get(&missed_selectors, (uintptr_t)sel);
}

void cache_insert(Class cls, SEL sel, const method_t *method, cache_use_t use)
{
    assert_locked(runtime_lock);
    if (method == &missing_method.method) map_put(&missed_selectors, (uintptr_t)sel, cls);
    bucket_t entry = {(uintptr_t)sel, -(intptr_t)method};
    // Under ThreadSanitizer the assembly must miss, so that C can tell it that +initialize came
    // first.
    if (use == FOR_LACK)
        entry.key = -entry.key;
    else if (tsan_is_loaded() || (use == FOR_METHOD && !method_as_live(method)))
        entry.key = ~entry.key;
    else if (!method_as_live(method))
        entry.value = (intptr_t)current_imp(method);
    if (needs_room(cls, entry.key)) {
        if (table_of(cls).count == LARGEST) return; // the rest are searched for each time
        grow_table(cls);
    }
    tsan_release(&cls->buckets);
    fill_bucket(cls, table_of(cls), entry);
}

static void drop_bucket(bucket_t *bucket)
{
    if (bucket->value) STORE(bucket->value, 0, RELEASE);
}

void cache_drop(Class cls, SEL sel)
{
    assert_locked(runtime_lock);
    table_t table = table_of(cls);
    if (sel && table.count) {
        drop_bucket(bucket_for(table, (uintptr_t)sel));
        drop_bucket(bucket_for(table, ~(uintptr_t)sel));
        drop_bucket(bucket_for(table, -(uintptr_t)sel));
        return;
    }
    for (size_t i = 0; i < table.count; i++)
        drop_bucket(&table.buckets[i]);
}

void cache_free(Class cls)
{
    total_size -= cache_size(cls);
    if (cls->buckets) arena_give(ARENA_CACHES, table_of(cls).buckets, cache_size(cls));
}
