// The hash of a name. For a selector, it is the SEL.
#pragma once

#include <stdint.h>
#include <string.h>

// Inlined, so that libobjro costs no process a second library.
#define XXH_INLINE_ALL
#include <xxhash.h>

static inline uint64_t name_hash_bytes(const char *name, size_t length)
{
    uint64_t hash = XXH3_64bits(name, length);
    return hash ? hash : 1;
}

static inline uint64_t name_hash(const char *name)
{
    return name_hash_bytes(name, strlen(name));
}
