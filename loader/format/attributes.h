// Walks a property's attribute string, such as "Ti,N,V_age". Commas part the attributes. Each is a
// name, of one character or in quotes, followed by its value.
//
//     for (attribute_t at = {.rest = text}; attribute_next(&at);) use(at.name, at.value);
#pragma once

#include "loader/format/encoding.h"

#include <string.h>

typedef struct {
    const char *rest;
    const char *name, *value; // not NUL-terminated
    size_t name_length, value_length;
} attribute_t;

static inline bool attribute_next(attribute_t *at)
{
    if (!at->rest) return false;
    const char *text = at->rest + strspn(at->rest, ",");
    if (!*text) return false;
    bool quoted = *text == '"';
    at->name = text + quoted;
    at->name_length = quoted ? strcspn(at->name, "\"") : 1;
    at->value = at->name + at->name_length;
    if (quoted && *at->value) at->value++;
    // A C++ type's name may hold commas.
    at->rest = strchrnul(*text == 'T' ? encoding_skip_type(at->value) : at->value, ',');
    at->value_length = (size_t)(at->rest - at->value);
    return true;
}
