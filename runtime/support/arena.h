// Memory for classes' state and for method caches. Unlike malloc's, it has no header for each
// block, it stays mapped for ever, and its addresses never have a memory tag in their top byte. So
// an address from here fits in an isa or a cache bucket, and a send may read a cache that has just
// been freed.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// A freed cache only ever becomes another cache: runtime/class/cache.h relies on that.
typedef enum { ARENA_RECORDS, ARENA_CACHES, ARENA_USES } arena_use_t;

// These need runtime_lock. A block is zeroed, and aligned to 16 bytes.
void *arena_take(arena_use_t use, size_t size);
void arena_give(arena_use_t use, void *block, size_t size);

// Needs no lock.
bool arena_holds(const void *address);
