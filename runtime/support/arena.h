// Memory for class_rw_t, class_rw_ext_t and method caches: dense, and mapped for ever, so that a
// send may read a cache that has just been freed. All but arena_holds need runtime_lock.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// A size is a power of two from ARENA_SMALLEST to ARENA_LARGEST. Blocks are not zeroed.
enum { ARENA_SMALLEST = 64, ARENA_LARGEST = 1 << 20 };
void *arena_take(size_t size);
void arena_give(void *block, size_t size);

bool arena_holds(const void *address);
