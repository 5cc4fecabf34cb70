// Autorelease pools.
#pragma once

#include <objc/objc.h>

// How many releases this thread's pools owe: to the object or, if it is nil, to any.
size_t pools_count(id object);

// Drains and frees this thread's pools.
void pools_end(void);

// Releases all that this thread has autoreleased from the pool's place on, even if that pool has
// been popped. Null means every pool. Another thread's is ignored.
void pool_pop_by_place(void *pool);
