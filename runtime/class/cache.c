// Writes method caches. They probe linearly, and are at most three quarters full.
#include "runtime/class/cache.h"

#include "runtime/support/arena.h"

#include <objro/spi.h>

enum { SMALLEST = 4, ROOMY_FROM = 16, ROOMY_BELOW = 256, LARGEST = 1 << 16 }; // in buckets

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
    return (table_t){(bucket_t *)((uintptr_t)&cls->buckets + cls->buckets),
                     cls->buckets ? cls->mask / BUCKET_SIZE + 1 : 0};
}

size_t cache_size(Class cls)
{
    return table_of(cls).count * BUCKET_SIZE;
}

// Where the search for the selector starts.
static size_t home_of_selector(table_t table, uint64_t sel)
{
    return sel / BUCKET_SIZE & (table.count - 1);
}

// The same for an entry. The tag has enough bits for all but the largest tables.
static size_t home_of(table_t table, bucket_t bucket)
{
    uint64_t sel =
        table.count * BUCKET_SIZE > 1 << BUCKET_TAG_BITS ? method_in(bucket)->sel : bucket;
    return home_of_selector(table, sel);
}

static void add_bucket(table_t table, bucket_t bucket)
{
    size_t i = home_of(table, bucket);
    while (table.buckets[i])
        i = (i + 1) & (table.count - 1);
    STORE(table.buckets[i], bucket, RELEASE);
}

static void grow(Class cls)
{
    table_t old = table_of(cls), table = {.count = old.count ? 2 * old.count : SMALLEST};
    table.buckets = arena_take(ARENA_CACHES, table.count * BUCKET_SIZE);
    // The busiest selectors mostly came first, and so are where a send looks first. Moving those
    // entries before the others keeps every one of them there.
    for (int wants_home = true; wants_home >= false; wants_home--)
        for (size_t i = 0; i < old.count; i++)
            if (old.buckets[i] && (home_of(old, old.buckets[i]) == i) == wants_home)
                add_bucket(table, old.buckets[i]);
    STORE(cls->buckets, (intptr_t)table.buckets - (intptr_t)&cls->buckets, RELEASE);
    STORE(cls->mask, (table.count - 1) * BUCKET_SIZE, RELEASE);
    if (old.count) arena_give(ARENA_CACHES, old.buckets, old.count * BUCKET_SIZE);
}

// A class that is sent many selectors is a busy one, and a second probe nearly doubles the cost of
// a send. So its table grows early if a selector's place is taken, up to a size where the memory
// matters more.
static bool is_crowded(Class cls, uint64_t sel)
{
    table_t table = table_of(cls);
    if (cls->occupied >= table.count / 4 * 3) return true;
    return table.count >= ROOMY_FROM && table.count < ROOMY_BELOW &&
           cls->occupied >= table.count / 8 * 3 && table.buckets[home_of_selector(table, sel)];
}

void cache_insert(Class cls, const method_t *method)
{
    assert_locked(runtime_lock);
    if (is_crowded(cls, method->sel)) {
        if (table_of(cls).count == LARGEST) return; // the rest are searched for each time
        grow(cls);
    }
    cls->occupied++;
    tsan_release(&cls->buckets);
    uintptr_t mark = tsan_is_loaded() ? MARK_FOR_TSAN : method_as_live(method) ? MARK_STAND_IN : 0;
    add_bucket(table_of(cls),
               ((uintptr_t)method + mark) << BUCKET_TAG_BITS | (uint16_t)method->sel);
}

static void drop_one(Class cls, table_t table, SEL sel)
{
    const method_t *method = cache_get(cls, sel);
    if (!method) return;
    size_t last = table.count - 1, hole = home_of_selector(table, (uint64_t)sel);
    while (method_in(table.buckets[hole]) != method)
        hole = (hole + 1) & last;
    // Later entries move back to close the gap, so that no search stops short at it.
    for (size_t i = (hole + 1) & last; table.buckets[i]; i = (i + 1) & last) {
        if (((i - home_of(table, table.buckets[i])) & last) < ((i - hole) & last)) continue;
        STORE(table.buckets[hole], table.buckets[i], RELEASE);
        hole = i;
    }
    STORE(table.buckets[hole], 0, RELEASE);
    cls->occupied--;
}

void cache_drop(Class cls, SEL sel)
{
    assert_locked(runtime_lock);
    if (!cls->occupied) return;
    table_t table = table_of(cls);
    if (sel) {
        drop_one(cls, table, sel);
        return;
    }
    for (size_t i = 0; i < table.count; i++)
        STORE(table.buckets[i], 0, RELEASE);
    cls->occupied = 0;
}

void cache_free(Class cls)
{
    if (cls->buckets) arena_give(ARENA_CACHES, table_of(cls).buckets, cache_size(cls));
}
