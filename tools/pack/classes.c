// Work on classes that the runtime would otherwise do, and dirty memory for.
#include "tools/pack/cpu.h"
#include "tools/pack/passes.h"
#include "tools/pack/records.h"

#include <string.h>

// Returns a class's list with its categories' before it, the last linked first. `member` is the
// list's offset in members_t.
static GArray *fold_list(const class_model_t *cls, size_t member, size_t item_size)
{
    GArray *all = job_array(item_size);
    for (int i = (int)cls->folded->len - 1; i >= -1; i--) {
        const members_t *members =
            i < 0 ? &cls->members : &((category_model_t *)cls->folded->pdata[i])->members;
        const GArray *part = G_STRUCT_MEMBER(GArray *, members, member);
        g_array_append_vals(all, part->data, part->len);
    }
    return all;
}
#define FOLD(cls, list, type) \
    ((cls)->members.list = fold_list(cls, offsetof(members_t, list), sizeof(type)))

void fold_categories(model_t *model)
{
    EACH (category_model_t, category, model->categories) {
        class_model_t *cls = category->cls;
        if (cls->import || cls->has_loading_category) continue;
        if (!cls->folded) cls->folded = job_list();
        g_ptr_array_add(cls->folded, category);
        category->is_folded = true;
    }
    EACH (class_model_t, cls, model->classes) {
        if (!cls->folded) continue;
        for (int side = 0; side < SIDE_COUNT; side++) {
            FOLD(cls, methods[side], method_model_t);
            FOLD(cls, properties[side], property_model_t);
        }
        FOLD(cls, protocols, protocol_model_t *);
    }
}

static const char *file_of(const class_model_t *cls)
{
    return cls->sides[SIDE_INSTANCE].record.section->owner->name;
}

static void slide_class(const model_t *model, class_model_t *cls)
{
    class_side_t *side = &cls->sides[SIDE_INSTANCE];
    const class_model_t *superclass = cls->superclass;
    cls->progress = SLID;
    if (!superclass || superclass->import) return;
    uint64_t slide = ivar_slide(superclass->sides[SIDE_INSTANCE].instance_size,
                                side->instance_start, cls->alignment);
    if (!slide) return;
    if (side->flags & RO_FIXED_LAYOUT)
        job_fail("%s: class %s was compiled for a smaller %s than the one in %s", file_of(cls),
                 cls->name->bytes, superclass->name->bytes, file_of(superclass));
    if (side->instance_size + slide > INT32_MAX)
        job_fail("%s: instances of %s would pass the limit of 2 GiB", file_of(cls),
                 cls->name->bytes);

    side->instance_start += slide;
    side->instance_size += slide;
    size_t size = model->cpu->ivar_offset_size;
    for (guint i = 0; i < cls->ivars->len; i++) {
        ivar_model_t *ivar = &g_array_index(cls->ivars, ivar_model_t, i);
        uint64_t offset = ivar->offset += slide;
        place_t variable = final_place(ivar->variable);
        bytes_at(variable, size);
        memcpy(section_edit(variable.section) + variable.offset, &offset, size);
    }
}

void slide_ivars(model_t *model)
{
    GPtrArray *chain = job_list();
    EACH (class_model_t, first, model->classes) {
        for (class_model_t *cls = first; cls && !cls->import && cls->progress != SLID;
             cls = cls->superclass) {
            if (cls->progress == SLIDING)
                job_fail("%s: class %s inherits from itself", file_of(cls), cls->name->bytes);
            cls->progress = SLIDING;
            g_ptr_array_add(chain, cls);
        }
        while (chain->len)
            slide_class(model, g_ptr_array_steal_index(chain, chain->len - 1));
    }
}
