// The method cache: a hash table in each class, which sends read with no lock.
//
// A bucket is one word, so it is read and written whole. It holds the address of a method, above a
// tag that is the low 16 bits of the selector. The tag spares a reader most of the wrong methods,
// but it always compares the selector in the method itself. So whatever it finds is right, and the
// writer may move or remove entries freely: a reader that misses one only takes the slow path.
//
// A class's buckets only ever move to a larger block, and the old block may become another class's
// at once. So after it has read a bucket, and before it follows it, a reader checks that the class
// still has the same buckets. The writer stores `buckets` before `mask` and readers load `mask`
// first, so an index is never out of bounds.
//
// `buckets` is an offset from its own address. A class with no cache has 0 there and a mask of 0,
// so the reader takes that very word for a bucket, and finds it empty.
#pragma once

#include "runtime/class/method.h"

typedef uintptr_t bucket_t;

static inline bool bucket_has_mark(bucket_t bucket, unsigned marks)
{
    return bucket >> BUCKET_TAG_BITS & marks;
}

static inline const method_t *method_in(bucket_t bucket)
{
    return (const method_t *)(bucket >> BUCKET_TAG_BITS & ~(MARK_STAND_IN | MARK_FOR_TSAN));
}

// One probe: the bucket that the offset comes to; 0 if it is empty, or the buckets have just moved.
// The class may be clean.
static inline bucket_t cache_bucket_at(Class cls, uintptr_t offset)
{
    uintptr_t mask = LOAD(cls->mask, ACQUIRE), buckets = LOAD(cls->buckets, ACQUIRE);
    bucket_t bucket =
        LOAD(*(bucket_t *)((uintptr_t)&cls->buckets + buckets + (offset & mask)), ACQUIRE);
    return likely(buckets == (uintptr_t)LOAD(cls->buckets, RELAXED)) ? bucket : 0;
}

// The selector's bucket, or 0. The assembly in runtime/dispatch does the same.
static inline bucket_t cache_get_bucket(Class cls, SEL sel)
{
    for (uintptr_t offset = (uintptr_t)sel;; offset += BUCKET_SIZE) {
        bucket_t bucket = cache_bucket_at(cls, offset);
        if (unlikely(!bucket)) return 0;
        bool has_tag = (uint16_t)bucket == (uint16_t)(uintptr_t)sel;
        if (likely(has_tag && method_in(bucket)->sel == (uint64_t)sel)) return bucket;
    }
}

// The cached method, which may be a stand-in (see method.h); or null.
static inline const method_t *cache_get(Class cls, SEL sel)
{
    return method_in(cache_get_bucket(cls, sel));
}

// What a send would jump to at once. Null if it would take the slow path, or be forwarded.
static inline IMP cached_imp(Class cls, SEL sel)
{
    bucket_t bucket = cache_get_bucket(cls, sel);
    if (unlikely(!bucket)) return NULL;
    if (likely(!bucket_has_mark(bucket, MARK_STAND_IN | MARK_FOR_TSAN)))
        return (IMP)rel_target(&method_in(bucket)->imp);
    const live_method_t *live = (const live_method_t *)method_in(bucket);
    return bucket_has_mark(bucket, MARK_FOR_TSAN) ? NULL : LOAD(live->imp, ACQUIRE);
}

// If true, the class's +initialize is over, since nothing is cached until then.
static inline bool cache_exists(Class cls)
{
    return LOAD(cls->buckets, ACQUIRE);
}

// The rest need runtime_lock.

// Adds a method whose selector the cache does not have.
void cache_insert(Class cls, const method_t *method);

// Drops the selector, or all if it is null, from this one class.
void cache_drop(Class cls, SEL sel);

size_t cache_size(Class cls);
void cache_free(Class cls);
