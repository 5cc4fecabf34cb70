// Lists of properties, as classes and protocols have them: packed ones in a span, and those added
// at run time. An added property replaces any earlier one of its name.
#pragma once

#include "runtime/class/class.h"
#include "runtime/support/list.h"
#include "runtime/support/map.h"

// Callers may hold a replaced property, so it is kept, and serves again if it comes back.
typedef struct {
    list_t all;  // property_t, each once
    map_t index; // by the hash of a name, its present one; by that of name and attributes, any
} added_properties_t;

// A property in one block, for the caller to free; and the size of that block.
property_t *property_of_text(const char *name, const char *attributes);
size_t property_size(const property_t *property);

// The first packed property with the name; the last added one. Null if there is none.
property_t *properties_find(const span_t *packed, const char *name);
property_t *properties_find_added(const added_properties_t *added, const char *name);

// Takes over the property.
void properties_add(added_properties_t *added, property_t *property);

// Added properties are searched first. This lets those of a later category win over them.
void properties_override(added_properties_t *added, const span_t *packed);

// These append those that no added property has replaced. `added` may be null.
void properties_list(list_t *list, const span_t *packed, const added_properties_t *added);
void properties_list_added(list_t *list, const added_properties_t *added);
