/* The C library's header, with the Mac's bounded copies. glibc has those from 2.38 on. */
#include_next <string.h>

#if !defined(OBJRO_APPLE_STRING_H) && !(__GLIBC_PREREQ(2, 38) && defined(__USE_MISC))
#define OBJRO_APPLE_STRING_H

/* Each returns the length that the whole result would have had. */
static __inline__ size_t strlcpy(char *to, const char *from, size_t size)
{
    size_t length = strlen(from);
    if (size) {
        size_t taken = length < size ? length : size - 1;
        memcpy(to, from, taken);
        to[taken] = '\0';
    }
    return length;
}

static __inline__ size_t strlcat(char *to, const char *from, size_t size)
{
    const char *end = (const char *)memchr(to, '\0', size);
    size_t length = end ? (size_t)(end - to) : size;
    return length + strlcpy(to + length, from, size - length);
}

#endif
