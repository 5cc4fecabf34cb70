// Messages on standard error, and allocation that cannot fail.
#pragma once

#include "runtime/support/compiler.h"

#include <stddef.h>

// Prints "objro: " and the message; fatal() then aborts.
__attribute__((format(printf, 1, 2))) void inform(const char *format, ...);
__attribute__((format(printf, 1, 2), noreturn, cold)) void fatal(const char *format, ...);

// These stop the program with a message when memory runs out or a size overflows.
__attribute__((returns_nonnull)) void *must_have(void *memory);
__attribute__((returns_nonnull)) void *must_calloc(size_t count, size_t size);
__attribute__((returns_nonnull)) void *must_realloc(void *memory, size_t count, size_t size);
__attribute__((returns_nonnull)) char *must_strndup(const char *text, size_t limit);
