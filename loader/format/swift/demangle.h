// Turns the symbols of non-generic Swift types and their members back into declarations.
#pragma once

#include <stddef.h>

enum {
    DEMANGLE_MAX_DEPTH = 1024,
    DEMANGLE_MAX_BYTES = 1 << 20, // of a symbol, and of what it stands for
};

// Returns text for the caller to free, or null if this is no such symbol or is past a limit.
char *demangle_symbol(const char *symbol, size_t length);
