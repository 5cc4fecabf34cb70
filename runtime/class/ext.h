// What a class gains when it is changed. All of it needs runtime_lock.
#pragma once

#include "runtime/class/property_list.h"
#include "runtime/support/list.h"
#include "runtime/support/map.h"

typedef enum {
    EXTENDED_BY_CATEGORY,
    EXTENDED_BY_METHOD,
    EXTENDED_BY_PROPERTY,
    EXTENDED_BY_PROTOCOL,
    EXTENDED_BY_VERSION,
    EXTENDED_BY_DEMANGLING,
} extension_t;

struct class_rw_ext {
    const class_ro_t *ro;
    map_t methods;        // by selector, the winner among categories' and added methods
    list_t categories;    // category_t, as attached
    list_t added_methods; // added_method_t
    added_properties_t properties;
    list_t protocols; // Protocol, as added
    map_t included;   // the hashes of their names and of all that they include, as a set
    char *demangled_name;
    int version;
    extension_t reason; // the first change
};

// What class_getVersion gives until it is set. Apple's runtime marks its metaclasses with a 7.
static inline int first_version(const class_ro_t *ro)
{
    return ro->flags & RO_META ? 7 : 0;
}

// The class's class_rw_ext_t, made if need be.
class_rw_ext_t *class_extend(Class cls, extension_t reason);

const char *extension_text(extension_t reason);

// The bytes that it takes, with what it owns.
size_t ext_size(const class_rw_ext_t *ext);

void ext_free(class_rw_ext_t *ext);
