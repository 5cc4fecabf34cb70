// A small cache of pointers by a hash, which any thread may read or write with no lock. What comes
// back is only a guess, for the caller to check. An entry keeps 16 more bits of the hash above the
// address, so few guesses are wrong. The addresses must fit in 48 bits, which malloc's may not.
#pragma once

#include "loader/process/atomic.h"

#include <stddef.h>
#include <stdint.h>

enum { MEMO_BITS = 9 };

typedef struct {
    uint64_t entries[1 << MEMO_BITS];
} memo_t;

static inline uint64_t memo_tag(uint64_t hash)
{
    return hash << MEMO_BITS >> 48 << 48;
}

static inline const void *memo_get(const memo_t *memo, uint64_t hash)
{
    uint64_t entry = LOAD(memo->entries[hash >> (64 - MEMO_BITS)], ACQUIRE) ^ memo_tag(hash);
    return entry >> 48 ? NULL : (const void *)entry;
}

static inline void memo_put(memo_t *memo, uint64_t hash, const void *pointer)
{
    STORE(memo->entries[hash >> (64 - MEMO_BITS)], (uintptr_t)pointer | memo_tag(hash), RELEASE);
}

// Dirties no page that was clean.
static inline void memo_clear(memo_t *memo)
{
    for (size_t i = 0; i < 1 << MEMO_BITS; i++)
        if (LOAD(memo->entries[i], RELAXED)) STORE(memo->entries[i], 0, RELAXED);
}
