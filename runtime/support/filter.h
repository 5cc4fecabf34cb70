// A set of hashes that may say yes wrongly, but never no. Adding needs a lock; asking does not.
#pragma once

#include "loader/process/atomic.h"

#include <stdbool.h>
#include <stdint.h>

enum { FILTER_WORDS = 64 };

typedef struct {
    uint64_t words[FILTER_WORDS];
} filter_t;

static inline void filter_add(filter_t *filter, uint64_t hash)
{
    uint64_t *word = &filter->words[hash / 64 % FILTER_WORDS];
    STORE(*word, *word | (uint64_t)1 << hash % 64, RELAXED);
}

static inline bool filter_may_have(const filter_t *filter, uint64_t hash)
{
    return LOAD(filter->words[hash / 64 % FILTER_WORDS], RELAXED) >> hash % 64 & 1;
}
