#include "runtime/dispatch/cache.h"

#include "runtime/dispatch/invalidate.h"
#include "runtime/support/arena.h"
#include "runtime/support/filter.h"

#include <objro/spi.h>

// A class that is sent many selectors is a busy one: up to a point, it gets room to spare so that
// most are found at the first probe.
enum { SPARSE_FROM = 16 * BUCKET_SIZE, SPARSE_TO = 512 * BUCKET_SIZE };

struct objc_cache {
    uintptr_t unused;
} _objc_empty_cache;

const uintptr_t objro_cache_stubs[] = {(uintptr_t)cache_stale, (uintptr_t)cache_forward};

static filter_t forwarded;

bool cache_may_forward(SEL sel)
{
    return filter_may_have(&forwarded, (uint64_t)sel);
}

size_t cache_size(Class cls)
{
    return cls->buckets ? cls->mask + BUCKET_SIZE : 0;
}

// The key's bucket, or the empty one where it would go.
static bucket_t *find(bucket_t *buckets, size_t mask, uintptr_t key)
{
    for (size_t offset = key;; offset += BUCKET_SIZE) {
        bucket_t *bucket = (bucket_t *)((char *)buckets + (offset & mask));
        if (bucket->key == key || !bucket->key) return bucket;
    }
}

static bucket_t *buckets_of(Class cls)
{
    return (bucket_t *)((uintptr_t)cls + cls->buckets);
}

static void fill(bucket_t *bucket, uintptr_t key, IMP imp)
{
    STORE(bucket->imp, imp, RELEASE);
    STORE(bucket->key, key, RELEASE);
}

static void grow(Class cls)
{
    size_t old_size = cache_size(cls), size = old_size ? 2 * old_size : ARENA_SMALLEST;
    bucket_t *old = buckets_of(cls), *buckets = arena_take(ARENA_CACHES, size);
    for (size_t i = 0; i < size / BUCKET_SIZE; i++)
        fill(&buckets[i], 0, cache_stale); // a null selector matches these
    for (size_t i = 0; i < old_size / BUCKET_SIZE; i++)
        if (old[i].key) fill(find(buckets, size - BUCKET_SIZE, old[i].key), old[i].key, old[i].imp);
    STORE(cls->buckets, (intptr_t)buckets - (intptr_t)cls, RELEASE);
    STORE(cls->mask, size - BUCKET_SIZE, RELEASE);
    if (old_size) arena_give(ARENA_CACHES, old, old_size);
}

static bool is_crowded(Class cls, uintptr_t key)
{
    size_t size = cache_size(cls), used = (size_t)cls->occupied * BUCKET_SIZE;
    if (used >= size / 4 * 3) return true;
    return size >= SPARSE_FROM && size < SPARSE_TO && used >= size / 4 &&
           buckets_of(cls)[(key & cls->mask) / BUCKET_SIZE].key;
}

void cache_insert(Class cls, SEL sel, IMP imp)
{
    assert_locked(runtime_lock);
    uintptr_t key = cache_key(sel);
    if (imp == cache_forward) filter_add(&forwarded, (uint64_t)sel);
    tsan_release(&cls->buckets);
    if (!cls->buckets || !find(buckets_of(cls), cls->mask, key)->key) {
        if (is_crowded(cls, key)) {
            if (cache_size(cls) == ARENA_LARGEST) return; // the rest are looked up each time
            grow(cls);
        }
        cls->occupied++;
    }
    fill(find(buckets_of(cls), cls->mask, key), key, imp);
    invalidate_note_entry(cls, sel);
}

void cache_drop(Class cls, SEL sel)
{
    if (!cls->buckets) return;
    bucket_t *buckets = buckets_of(cls);
    if (sel) {
        bucket_t *bucket = find(buckets, cls->mask, cache_key(sel));
        if (bucket->key) STORE(bucket->imp, cache_stale, RELEASE);
        return;
    }
    for (size_t i = 0; i <= cls->mask / BUCKET_SIZE; i++)
        STORE(buckets[i].imp, cache_stale, RELEASE);
}

void cache_free(Class cls)
{
    if (!cls->buckets) return;
    for (size_t i = 0; i <= cls->mask / BUCKET_SIZE; i++)
        invalidate_forget_entry(cls, (SEL)cache_key((SEL)buckets_of(cls)[i].key));
    arena_give(ARENA_CACHES, buckets_of(cls), cache_size(cls));
}
