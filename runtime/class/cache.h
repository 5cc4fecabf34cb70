// The method cache: a hash table in each class, which sends read with no lock.
//
// A bucket is one word, so it is read and written whole. It holds the address of a method, above a
// tag that is the low 16 bits of the selector. A reader compares the tag, and then the selector in
// the method itself. So whatever it finds is right for its selector, and the writer may move or
// remove entries freely: a reader that misses one only takes the slow path.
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

// Under TSan the assembly must miss, so that C can tell TSan that +initialize came first. So this
// bit of each tag is then stored wrong, and only the assembly compares it.
enum { TAG_TSAN_BIT = 1 };

// The cached method, which may be a stand-in (see method.h); or null. The class may be clean. The
// assembly in runtime/dispatch does the same.
static inline const method_t *cache_get(Class cls, SEL sel)
{
    for (uintptr_t offset = (uintptr_t)sel;; offset += BUCKET_SIZE) {
        uintptr_t mask = LOAD(cls->mask, ACQUIRE), buckets = LOAD(cls->buckets, ACQUIRE);
        bucket_t bucket =
            LOAD(*(bucket_t *)((uintptr_t)&cls->buckets + buckets + (offset & mask)), ACQUIRE);
        if (unlikely(!bucket || buckets != (uintptr_t)LOAD(cls->buckets, RELAXED))) return NULL;
        const method_t *method = (const method_t *)(bucket >> BUCKET_TAG_BITS);
        bool has_tag = (uint16_t)(bucket ^ (uintptr_t)sel) <= TAG_TSAN_BIT;
        if (likely(has_tag && method->sel == (uint64_t)sel)) return method;
    }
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
