// Allocation that cannot fail. Most of the API has no way to report that memory ran out, so these
// stop the program with a message instead.
#pragma once

#include "runtime/support/fatal.h"

#include <stdlib.h>
#include <string.h>

__attribute__((noreturn)) static inline void out_of_memory(void)
{
    fatal("out of memory");
}

// Passes on what an allocator returned.
static inline void *must_have(void *memory)
{
    if (unlikely(!memory)) out_of_memory();
    return memory;
}

static inline void *must_calloc(size_t count, size_t size)
{
    return must_have(calloc(count, size));
}

static inline void *must_realloc(void *memory, size_t count, size_t size)
{
    return must_have(reallocarray(memory, count, size));
}

// The bytes that a copy of the text takes; 0 for null.
static inline size_t text_size(const char *text)
{
    return text ? strlen(text) + 1 : 0;
}

static inline char *must_strndup(const char *text, size_t limit)
{
    return must_have(strndup(text, limit));
}
