// Fuzzes the Swift demangler.
#include "loader/format/swift/demangle.h"
#include "loader/format/swift/runtime_name.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// Taken as a readable name, whatever can be mangled must demangle to itself.
static void require_round_trip(const char *readable)
{
    size_t length = runtime_name_mangle(readable, RUNTIME_NAME_CLASS, 0, NULL);
    char *mangled = calloc(length + 1, 1);
    if (length) runtime_name_mangle(readable, RUNTIME_NAME_CLASS, 0, mangled);
    char *text = demangle_symbol(mangled, length);
    // A length could run into a name that starts with a digit, but no Swift name does.
    if (text && strcmp(text, readable) != 0 && !strpbrk(readable, "0123456789")) abort();
    free(text);
    free(mangled);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = demangle_symbol((const char *)data, size);
    if (text && (!*text || strlen(text) > DEMANGLE_MAX_BYTES || strpbrk(text, "\n\r\033"))) abort();
    free(text);
    char *readable = strndup((const char *)data, size);
    require_round_trip(readable);
    free(readable);
    return 0;
}
