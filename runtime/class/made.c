// Builds records on the heap. One block holds a record, its ivars and their text, so that the
// relative offsets between them fit.
#include "runtime/class/made.h"

#include "runtime/class/ext.h"
#include "runtime/support/memory.h"

Class ro_object(const class_ro_t *ro)
{
    const made_t *made = ro_made(ro);
    if (likely(!made)) return rel_follow(&ro->object);
    return ro->flags & RO_META ? made->meta : made->cls;
}

void made_set_text(made_t *made, rel_t *field, const void *text)
{
    char *place = (char *)&made->ivars[made->ivar_room] + made->text_used;
    made->text_used += text_size(text);
    assert(made->text_used <= made->text_room);
    rel_point(field, text ? strcpy(place, text) : NULL);
}

made_t *made_create(const class_ro_t *like, const char *name, size_t more_ivars, size_t more_text)
{
    Ivar ivars = span_items(&like->ivars);
    const char *layout = rel_follow(&like->ivar_layout),
               *weak = rel_follow(&like->weak_ivar_layout);
    size_t text = more_text + text_size(name) + text_size(layout) + text_size(weak);
    for (uint32_t i = 0; i < like->ivars.count; i++)
        text += text_size(rel_follow(&ivars[i].name)) + text_size(rel_follow(&ivars[i].type));
    size_t room = like->ivars.count + more_ivars,
           size = sizeof(made_t) + room * sizeof *ivars + text;
    if (size > INT32_MAX) fatal("the description of class %s is over 2 GiB", name);

    made_t *made = must_calloc(1, size);
    made->ivar_room = room;
    made->text_room = text;
    class_ro_t *ro = &made->pair.cls, *meta = &made->pair.meta;
    *ro = (class_ro_t){like->flags | RO_MADE, like->instance_start, like->instance_size,
                       like->alignment, .ivars.count = like->ivars.count};
    *meta = (class_ro_t){RO_META | RO_MADE | (like->flags & RO_ROOT),
                         .instance_start = CLASS_OBJECT_SIZE, .instance_size = CLASS_OBJECT_SIZE};
    made_set_text(made, &ro->name, name);
    rel_point(&meta->name, rel_follow(&ro->name));
    made_set_text(made, &ro->ivar_layout, layout);
    made_set_text(made, &ro->weak_ivar_layout, weak);
    rel_point(&ro->ivars.items, made->ivars);
    for (uint32_t i = 0; i < like->ivars.count; i++) {
        ivar_t *ivar = &made->ivars[i];
        *ivar = (ivar_t){.offset = ivar_offset(&ivars[i]), ivars[i].size, ivars[i].alignment};
        made_set_text(made, &ivar->name, rel_follow(&ivars[i].name));
        made_set_text(made, &ivar->type, rel_follow(&ivars[i].type));
    }
    return made;
}

static void set_ro(Class cls, const class_ro_t *ro)
{
    if (class_ext(cls))
        class_ext(cls)->ro = ro;
    else
        STORE(class_rw(cls)->ro_or_ext, (uintptr_t)ro, RELEASE);
}

made_t *made_with_room(Class cls, size_t text)
{
    const class_ro_t *ro = class_ro(cls);
    made_t *old = ro_made(ro);
    if (ro->ivars.count < old->ivar_room && text <= old->text_room - old->text_used) return old;
    made_t *made =
        made_create(ro, rel_follow(&ro->name), ro->ivars.count + 2, old->text_used + 2 * text);
    memcpy(made, old, offsetof(made_t, outgrown));
    made->outgrown = old;
    set_ro(made->cls, &made->pair.cls);
    set_ro(made->meta, &made->pair.meta);
    return made;
}

void made_free(made_t *made)
{
    map_clear(&made->ivar_names);
    while (made) {
        made_t *next = made->outgrown;
        free(made);
        made = next;
    }
}
