/* The size of a block from malloc(). There are no zones. */
#ifndef OBJRO_APPLE_MALLOC_H
#define OBJRO_APPLE_MALLOC_H

#include <malloc.h>

/* Unlike the Mac's, this must not be given any other pointer, except NULL. */
static __inline__ size_t malloc_size(const void *memory)
{
    return malloc_usable_size((void *)memory);
}

static __inline__ size_t malloc_good_size(size_t size)
{
    return size;
}

#endif
