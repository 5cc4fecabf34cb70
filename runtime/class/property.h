// Lists of properties, as classes and protocols have them.
#pragma once

#include "runtime/class/class.h"
#include "runtime/support/list.h"

// One block for the caller to free.
property_t *property_make(const char *name, const objc_property_attribute_t *attributes,
                          unsigned count);

// The first packed property with the name; the last added one. Null if there is none.
property_t *properties_find(const span_t *packed, const char *name);
property_t *properties_find_added(const list_t *added, const char *name);

// Added properties are searched first, so a later category's replace any of the same name.
void properties_override(list_t *added, const span_t *packed);

// These append those that no added property has replaced. `added` may be null.
void properties_list(list_t *list, const span_t *packed, const list_t *added);
void properties_list_added(list_t *list, const list_t *added);
