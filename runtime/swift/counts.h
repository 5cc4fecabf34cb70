// The word of reference counts, which is in an object's header until it moves to a side table.
//
// <objro/swift.h> gives its bits. The first weak reference copies the counts to a new side table,
// and then swaps the header's word for the table's address, with the top two bits set. They never
// move back. Every change is a compare-and-swap on whichever word holds them, so one that races
// with the move fails, and its caller reads the counts again.
#pragma once

#include "runtime/support/counter.h"
#include "runtime/support/lock.h"
#include "runtime/support/memory.h"

#include <objro/swift.h>

#define COUNTS_PURE ((uint64_t)1) // Objective-C holds nothing for this object
#define COUNTS_UNOWNED_ONE ((uint64_t)1 << 1)
#define COUNTS_UNOWNED_MASK ((uint64_t)0xFFFFFFFE)
#define COUNTS_DEINITING ((uint64_t)1 << 32)
#define COUNTS_STRONG_SHIFT 33
#define COUNTS_SLOW ((uint64_t)1 << 63)
#define COUNTS_SIDE_TABLE ((uint64_t)3 << 62)
#define COUNTS_NEW (COUNTS_UNOWNED_ONE | COUNTS_PURE)
#define COUNTS_IMMORTAL ((uint64_t)0x80000004FFFFFFFF)

typedef struct objro_swift_side_table {
    HeapObject *object;
    uint64_t counts;
    uint32_t weak; // the weak references, and 1 more until the object is freed
} side_table_t;

// A value of the counts, and where it was read.
typedef struct {
    uint64_t *word;
    uint64_t value;
} counts_t;

// False for null, and for the second word of a small or literal string, whose top bit is set.
static inline bool is_heap_object(const HeapObject *object)
{
    return (intptr_t)object > 0;
}

// Null unless the word points at a table. An immortal word also has the top bit, and all low 32
// too.
static inline side_table_t *side_table_in(uint64_t word)
{
    if (likely(!(word & COUNTS_SLOW)) || (uint32_t)word == UINT32_MAX) return NULL;
    return (side_table_t *)((word & ~COUNTS_SIDE_TABLE) << 3);
}

static inline side_table_t *side_table_of(const HeapObject *object)
{
    return side_table_in(LOAD(object->refCounts, ACQUIRE));
}

static inline counts_t counts_at(uint64_t *word)
{
    return (counts_t){word, LOAD(*word, ACQUIRE)};
}

static inline counts_t counts_of(const HeapObject *object)
{
    counts_t counts = counts_at((uint64_t *)&object->refCounts);
    side_table_t *table = side_table_in(counts.value);
    return unlikely(table) ? counts_at(&table->counts) : counts;
}

static inline bool is_immortal(counts_t counts)
{
    return unlikely(counts.value & COUNTS_SLOW);
}

// False if another thread came first. The counts may then have moved, so read them anew.
static inline bool counts_replace(counts_t counts, uint64_t value)
{
    return word_replace(counts.word, counts.value, value, __ATOMIC_ACQ_REL);
}

static inline bool counts_add_strong(counts_t counts, uint32_t count)
{
    if (is_immortal(counts)) return true;
    if (unlikely(((counts.value >> COUNTS_STRONG_SHIFT) + count) >> (63 - COUNTS_STRONG_SHIFT)))
        fatal("a Swift object has more than 2^30 strong references");
    return counts_replace(counts, counts.value + ((uint64_t)count << COUNTS_STRONG_SHIFT));
}

void side_table_release(side_table_t *table);
// From now on, the object's deallocation calls objc_destructInstance().
void note_objc_side_data(HeapObject *object);
