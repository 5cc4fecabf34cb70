// Fuzzes the Swift demangler.
#include "loader/format/swift/demangle.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = demangle_symbol((const char *)data, size);
    if (text && (!*text || strlen(text) > DEMANGLE_MAX_BYTES || strpbrk(text, "\n\r\033"))) abort();
    free(text);
    return 0;
}
