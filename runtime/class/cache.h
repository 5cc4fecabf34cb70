// The method cache: a hash table in each class, which sends read with no lock.
//
// A bucket has a key and a value. The key is a selector, and the value is one of these:
// - the IMP of a packed method, which never changes;
// - the address of a live method (see method.h), negated. Its IMP may change, and the cache need
//   not hear of that;
// - 0, for an entry that has been dropped.
// The calls that return a Method need a packed one itself, and not its IMP. That is filed, negated,
// under the complement of its selector. GNUstep's calls ask no resolver, so a method that one of
// them finds missing may yet be sent. That is filed under the negated selector.
//
// While a block of buckets is a class's, a key in it never changes. So a reader that has matched a
// key may then read its value. A class's buckets only ever move to a larger block, and the old
// block may become another class's at once. So after it has read a value, and before it uses it, a
// reader checks that the class still has the same buckets. The writer stores `buckets` before
// `mask` and readers load `mask` first, so an index is never out of bounds.
//
// `buckets` is an offset from the class. A class with no cache has 0 there and a mask of 0, so the
// assembly takes the class itself for a bucket. Its isa matches no selector.
#pragma once

#include "runtime/class/method.h"

typedef struct {
    uintptr_t key;
    intptr_t value;
} bucket_t;
_Static_assert(sizeof(bucket_t) == BUCKET_SIZE, "see loader/format/class_object.h");
CHECK_OFFSET(bucket_t, value, BUCKET_VALUE);

// One probe: the bucket that the offset comes to. It is empty if the class has no cache, or the
// buckets have just moved. The class may be clean.
static inline bucket_t cache_bucket_at(Class cls, uintptr_t offset)
{
    uintptr_t mask = LOAD(cls->mask, ACQUIRE), buckets = LOAD(cls->buckets, ACQUIRE);
    if (unlikely(!buckets)) return (bucket_t){0};
    bucket_t *place = (bucket_t *)((uintptr_t)cls + buckets + (offset & mask)), bucket;
    bucket.key = LOAD(place->key, ACQUIRE);
    bucket.value = LOAD(place->value, ACQUIRE);
    return likely(buckets == (uintptr_t)LOAD(cls->buckets, RELAXED)) ? bucket : (bucket_t){0};
}

// The key's value, or 0. The assembly in runtime/dispatch does the same.
static inline intptr_t cache_value(Class cls, uintptr_t key)
{
    for (uintptr_t offset = key;; offset += BUCKET_SIZE) {
        bucket_t bucket = cache_bucket_at(cls, offset);
        if (likely(bucket.key == key)) return bucket.value;
        if (!bucket.key) return 0;
    }
}

// The usual case, in a few instructions: the IMP of a packed method at the first probe; or null.
static inline IMP cache_peek(Class cls, SEL sel)
{
    bucket_t bucket = cache_bucket_at(cls, (uintptr_t)sel);
    return likely(bucket.key == (uintptr_t)sel && bucket.value > 0) ? (IMP)bucket.value : NULL;
}

// The cached method, which may be a live one; or null.
static inline const method_t *cache_get(Class cls, SEL sel)
{
    intptr_t value = cache_value(cls, ~(uintptr_t)sel) ?: cache_value(cls, (uintptr_t)sel);
    return value < 0 ? (const method_t *)-value : NULL;
}

// Whether the cache knows what a send does. If so `imp` is set, to null for one that is forwarded.
static inline bool cache_get_imp(Class cls, SEL sel, IMP *imp)
{
    intptr_t value = cache_value(cls, (uintptr_t)sel);
    *imp = likely(value >= 0) ? (IMP)value : current_imp((const method_t *)-value);
    return likely(value);
}

// Whether the method is known to be missing, unless a resolver adds it.
static inline bool cache_lacks(Class cls, SEL sel)
{
    return cache_value(cls, -(uintptr_t)sel);
}

// If true, the class's +initialize is over, since nothing is cached until then.
static inline bool cache_exists(Class cls)
{
    return LOAD(cls->buckets, ACQUIRE);
}

// The rest need runtime_lock.

// Which of the look-ups above is to find the method.
typedef enum { FOR_IMP, FOR_METHOD, FOR_LACK } cache_use_t;
void cache_insert(Class cls, SEL sel, const method_t *method, cache_use_t use);

// False if no cache has ever said that a class lacks the method.
bool cache_has_missed(SEL sel);

// Drops the selector, or all if it is null, from this one class.
void cache_drop(Class cls, SEL sel);

size_t cache_size(Class cls);
void cache_free(Class cls);
