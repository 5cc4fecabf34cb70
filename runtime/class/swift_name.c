// Gives memory to the conversions of Swift names, and searches by a readable name.
#include "runtime/class/swift_name.h"

#include "runtime/support/memory.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_GUESSES = 81 }; // enough for a type inside four others

char *swift_name_demangle(const char *mangled)
{
    size_t mangled_length = strlen(mangled);
    size_t length = runtime_name_demangle(mangled, mangled_length, NULL);
    char *readable = length ? must_calloc(length + 1, 1) : NULL;
    if (readable) runtime_name_demangle(mangled, mangled_length, readable);
    return readable;
}

void *swift_name_find(const char *readable, runtime_name_kind_t kind,
                      void *(*find)(const char *mangled))
{
    size_t length = runtime_name_mangle(readable, kind, 0, NULL); // the same for every guess
    if (!length) return NULL;
    char *mangled = must_calloc(length + 1, 1);
    void *found = NULL;
    for (size_t guess = 0; !found && guess < MAX_GUESSES; guess++) {
        if (!runtime_name_mangle(readable, kind, guess, mangled)) break;
        found = find(mangled);
    }
    free(mangled);
    return found;
}

bool swift_name_is_deep(const char *readable)
{
    return runtime_name_mangle(readable, RUNTIME_NAME_CLASS, MAX_GUESSES, NULL);
}
