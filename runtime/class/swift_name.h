// The two names of a Swift class or protocol: `_TtC4main6Person` and `main.Person`. Only this
// plain two-part form is converted. Results are for the caller to free; null for any other name.
#pragma once

typedef enum { SWIFT_CLASS = 'C', SWIFT_PROTOCOL = 'P' } swift_kind_t;

char *swift_name_demangle(const char *name, swift_kind_t kind);
char *swift_name_mangle(const char *name, swift_kind_t kind);
