// The two names of a Swift class or protocol. The runtime's tables hold the mangled one, such as
// `_TtCV4main5Outer5Inner`. Programs and tools show the readable one, `main.Outer.Inner`.
//
// A mangled name is `_Tt`, a letter for the kind of the type and of each type round it, and then
// the module and the names from the outside in. A private type also has a mark for its file, and
// reads as `main.(Inner in _MARK)`.
//
// Nothing here allocates. Each call returns the length of its result, or 0 if the name is not of
// this form. It writes the result, with no NUL after it, unless `out` is null.
#pragma once

#include <stddef.h>

typedef enum { RUNTIME_NAME_CLASS = 'C', RUNTIME_NAME_PROTOCOL = 'P' } runtime_name_kind_t;

size_t runtime_name_demangle(const char *mangled, size_t length, char *out);

// A readable name does not say whether each outer type is a class, a struct or an enum, so it has
// several possible manglings. This writes number `guess`, counting from 0; it returns 0 past the
// last.
size_t runtime_name_mangle(const char *readable, runtime_name_kind_t kind, size_t guess, char *out);
