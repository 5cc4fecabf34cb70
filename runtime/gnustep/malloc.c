// GCC's names for the C library's allocator. Programs mix them with malloc() and free().
#include "runtime/gnustep/api.h"

#include <stdlib.h>

EXPORT void *objc_malloc(size_t size)
{
    return malloc(size);
}

EXPORT void *objc_atomic_malloc(size_t size)
{
    return malloc(size);
}

EXPORT void *objc_calloc(size_t count, size_t size)
{
    return calloc(count, size);
}

EXPORT void *objc_realloc(void *memory, size_t size)
{
    return realloc(memory, size);
}

EXPORT void objc_free(void *memory)
{
    free(memory);
}
