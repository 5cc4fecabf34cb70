// Takes a method's type encoding apart.
#include "loader/format/encoding.h"
#include "runtime/support/memory.h"

#include <objc/runtime.h>

// Position 0 is the return type, and 1 is self. The type is null if there is no such position.
static signature_t type_at(Method method, size_t position)
{
    for (signature_t at = {.rest = method_getTypeEncoding(method)}; signature_next(&at);)
        if (position-- == 0) return at;
    return (signature_t){0};
}

static char *copy_type(signature_t at)
{
    return at.type ? must_strndup(at.type, at.length) : NULL;
}

static void store_type(signature_t at, char *buffer, size_t size)
{
    if (!buffer) return;
    memset(buffer, 0, size);
    if (at.type) memcpy(buffer, at.type, at.length < size ? at.length : size);
}

unsigned method_getNumberOfArguments(Method method)
{
    unsigned types = 0;
    for (signature_t at = {.rest = method_getTypeEncoding(method)}; signature_next(&at);)
        types++;
    return types ? types - 1 : 0;
}

char *method_copyReturnType(Method method)
{
    return copy_type(type_at(method, 0));
}

char *method_copyArgumentType(Method method, unsigned index)
{
    return copy_type(type_at(method, (size_t)index + 1));
}

void method_getReturnType(Method method, char *buffer, size_t size)
{
    store_type(type_at(method, 0), buffer, size);
}

void method_getArgumentType(Method method, unsigned index, char *buffer, size_t size)
{
    store_type(type_at(method, (size_t)index + 1), buffer, size);
}
