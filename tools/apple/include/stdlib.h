/* The C library's header, with two of the Mac's functions. */
#include_next <stdlib.h>

#ifndef OBJRO_APPLE_STDLIB_H
#define OBJRO_APPLE_STDLIB_H

/* Like realloc(), but frees the memory on failure. With a size of 0, glibc has freed it already. */
static __inline__ void *reallocf(void *memory, size_t size)
{
    void *moved = realloc(memory, size);
    if (!moved && size) free(memory);
    return moved;
}

#ifdef __BLOCKS__
/* glibc declares its qsort_r() only under _GNU_SOURCE. */
extern void objro_qsort_r(void *, size_t, size_t, int (*)(const void *, const void *, void *),
                          void *) __asm__("qsort_r");

struct objro_comparison {
    int (^block)(const void *, const void *);
};

static __inline__ int objro_compare(const void *left, const void *right, void *comparison)
{
    return ((struct objro_comparison *)comparison)->block(left, right);
}

static __inline__ void qsort_b(void *items, size_t count, size_t size,
                               int (^compare)(const void *, const void *))
{
    struct objro_comparison comparison;
    comparison.block = compare;
    objro_qsort_r(items, count, size, objro_compare, &comparison);
}
#endif

#endif
