// The readable names of Swift classes and protocols: `main.Person` for `_TtC4main6Person`.
#pragma once

#include "loader/format/swift/runtime_name.h"

#include <stdbool.h>

// The result is for the caller to free; null if this is not a Swift name.
char *swift_name_demangle(const char *mangled);

// Calls `find` with each mangled name that a readable one could stand for, and returns its first
// result that is not null.
void *swift_name_find(const char *readable, runtime_name_kind_t kind,
                      void *(*find)(const char *mangled));

// Whether the name is nested too deeply for swift_name_find to try all its manglings.
bool swift_name_is_deep(const char *readable);
