// Memory for class_rw_t, class_rw_ext_t and method caches: dense, and mapped for ever, so that a
// send may read a cache that has just been freed. All but arena_holds need runtime_lock.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// A freed cache only ever becomes another. So all that a late send can read there was stored with
// release order, after its class's new buckets were.
typedef enum { ARENA_CLASSES, ARENA_CACHES, ARENA_USES } arena_use_t;

// A size is a power of two from ARENA_SMALLEST to ARENA_LARGEST. Blocks are not zeroed.
enum { ARENA_SMALLEST = 64, ARENA_LARGEST = 1 << 20 };
void *arena_take(arena_use_t use, size_t size);
void arena_give(arena_use_t use, void *block, size_t size);

bool arena_holds(const void *address);
