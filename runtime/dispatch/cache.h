// The method cache: open addressing, read without a lock.
//
// A bucket's key never changes while the buckets are the class's; to drop an entry, its IMP
// becomes cache_stale. A class's buckets only ever move to a larger block. So a reader checks,
// after it has read an IMP, that the class still has the buckets it read; and outgrown ones can be
// reused at once. The writer stores `buckets` before `mask` and readers load `mask` first, so an
// index is never out of bounds.
#pragma once

#include "runtime/class/class.h"

typedef struct {
    uintptr_t key;
    IMP imp;
} bucket_t;
_Static_assert(sizeof(bucket_t) == BUCKET_SIZE && offsetof(bucket_t, imp) == BUCKET_IMP,
               "see layout.h");

// In assembly, and only entered from a cache: look again; the class has no such method.
__attribute__((visibility("hidden"))) void cache_stale(void), cache_forward(void);

// Under TSan the assembly must miss, so that C can tell it that +initialize came first. This is
// its own inverse.
static inline uintptr_t cache_key(SEL sel)
{
    return (uintptr_t)sel ^ tsan_is_loaded();
}

// The cached IMP, which may be cache_forward; or cache_stale. The class may be clean.
static inline IMP cache_get(Class cls, SEL sel)
{
    if (unlikely(!LOAD(cls->buckets, RELAXED))) return cache_stale;
    for (uintptr_t key = cache_key(sel), offset = key, imp;; offset += BUCKET_SIZE) {
        uintptr_t found = objro_cache_read((uintptr_t)cls, offset, &imp);
        if (unlikely(!found)) return cache_stale;
        if (likely(found == key)) return (IMP)imp;
    }
}

// The same, by the first probe alone, for a selector that is not null. Under TSan it always misses.
static inline IMP cache_peek(Class cls, SEL sel)
{
    uintptr_t key = (uintptr_t)sel, imp;
    return likely(objro_cache_read((uintptr_t)cls, key, &imp) == key) ? (IMP)imp : cache_stale;
}

// The rest need runtime_lock.

void cache_insert(Class cls, SEL sel, IMP imp);

// Drops the selector, or all if it is null, from this one class.
void cache_drop(Class cls, SEL sel);

// False if no cache has ever said that a class lacks the method.
bool cache_may_forward(SEL sel);

size_t cache_size(Class cls);
void cache_free(Class cls);
