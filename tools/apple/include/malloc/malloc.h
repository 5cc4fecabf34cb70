/* The size of a block from malloc(). There are no zones. */
#ifndef OBJRO_APPLE_MALLOC_H
#define OBJRO_APPLE_MALLOC_H

#include <objc/objc-api.h>
#include <stddef.h>

/* This also measures an object, which may not be a block of malloc's. Unlike the Mac's, it must not
   be given any other pointer, except NULL. */
OBJC_EXPORT size_t malloc_size(const void *memory) __asm__("objro_malloc_size");

static __inline__ size_t malloc_good_size(size_t size)
{
    return size;
}

#endif
