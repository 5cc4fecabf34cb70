// A class's members lie in its attached categories, latest first, and then in its ro. This walks
// those places. It needs runtime_lock, unless the class is not extended.
#pragma once

#include "runtime/class/ext.h"

typedef struct {
    const span_t *methods, *properties, *protocols;
} members_t;

// Fills in place number `index`, or returns false if there is none.
static inline bool class_members(Class cls, uint32_t index, members_t *members)
{
    const class_rw_ext_t *ext = class_ext(cls);
    const class_ro_t *ro = class_ro(cls);
    uint32_t categories = ext ? ext->categories.count : 0;
    if (index >= categories) {
        *members = (members_t){&ro->methods, &ro->properties, &ro_pair(ro)->cls.protocols};
        return index == categories;
    }
    const category_t *category = ext->categories.items[categories - 1 - index];
    int side = side_of(!(ro->flags & RO_META));
    *members =
        (members_t){&category->methods[side], &category->properties[side], &category->protocols};
    return true;
}

#define MEMBERS_EACH(members, cls) \
    for (uint32_t place = 0; class_members(cls, place, &(members)); place++)
