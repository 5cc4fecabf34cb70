// The record of a class made at run time. It has the packed format, in a block of the heap, so
// that the rest of the runtime reads both alike. All of it needs runtime_lock.
#pragma once

#include "runtime/class/class.h"
#include "runtime/support/map.h"

typedef struct made {
    Class cls, meta;
    Class *back_links[SIDE_COUNT]; // what points at each in the tree of classes
    size_t objects_size;           // of the block that holds both; 0 if that is the caller's
    map_t ivar_names;              // their hashes, as a set, while the class is open
    struct made *outgrown;         // kept, since callers may hold its names and Ivars
    uint32_t ivar_room, text_used, text_room;
    class_pair_t pair;
    ivar_t ivars[]; // then the text
} made_t;

static inline made_t *ro_made(const class_ro_t *ro)
{
    if (!(ro->flags & RO_MADE)) return NULL;
    return (made_t *)((char *)ro_pair(ro) - offsetof(made_t, pair));
}

static inline Class **made_back_link(Class cls)
{
    const class_ro_t *ro = class_ro(cls);
    made_t *made = ro_made(ro);
    return made ? &made->back_links[side_of(!(ro->flags & RO_META))] : NULL;
}

// A record with the sizes, ivars and layouts of `like`, and room for more ivars and text.
made_t *made_create(const class_ro_t *like, const char *name, size_t more_ivars, size_t more_text);

// The class's record, moved if need be so that it has room for an ivar and the text.
made_t *made_with_room(Class cls, size_t text);

// Points the field at a copy of the text, which may be null.
void made_set_text(made_t *made, rel_t *field, const void *text);

void made_free(made_t *made);
