// Protocol objects: one for each name, made on first need and never freed.
#pragma once

#include "runtime/class/property_list.h"
#include "runtime/support/list.h"

typedef struct {
    Class isa;
    uint64_t hash;
    const char *name;            // mangled
    const char *shown;           // what protocol_getName gives
    const protocol_t *ro;        // empty, for one made at run time
    struct added_members *added; // null, for a packed one
    bool unregistered;
} protocol_object_t;

// The members of a protocol made at run time.
struct added_members {
    list_t protocols;            // protocol_object_t
    list_t required[SIDE_COUNT]; // objc_method_description
    list_t optional[SIDE_COUNT];
    added_properties_t properties[SIDE_COUNT], optional_properties[SIDE_COUNT];
};

// These two need runtime_lock.
Protocol *protocol_object(const protocol_t *ro);
void protocols_list(list_t *list, const span_t *protocols);
