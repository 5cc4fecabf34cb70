// Gathers the variables that the runtime writes into the added object. Side by side, they take
// few pages and leave the program's own data clean.
//
// Each input section gets its new place as `moved`, and prune() then moves the symbols.
#include "tools/pack/passes.h"
#include "tools/pack/records.h"

void place_class_objects(model_t *model)
{
    model->objects =
        add_section(model->added, ".bss.objro_objects", SHT_NOBITS, SHF_ALLOC | SHF_WRITE);
    EACH (class_model_t, cls, model->classes) {
        for (int side = SIDE_CLASS; side >= SIDE_INSTANCE; side--) {
            section_t *record = cls->sides[side].record.section;
            uint64_t size =
                cls->swift && side == SIDE_INSTANCE ? cls->swift->object_size : record->size;
            record->moved = (place_t){model->objects, section_grow(model->objects, size, WORD)};
        }
    }
}

static bool has_moved_offsets(const class_model_t *cls)
{
    for (guint i = 0; i < cls->ivars->len; i++)
        if (!g_array_index(cls->ivars, ivar_model_t, i).variable.section->moved.section)
            return false;
    return true;
}

void place_ivar_offsets(model_t *model)
{
    enum { SIZE_LIMIT = 4096 };
    section_t *all =
        add_section(model->added, ".data.objro_ivars", SHT_PROGBITS, SHF_ALLOC | SHF_WRITE);
    EACH (object_t, object, model->inputs) {
        EACH (section_t, part, object->sections) {
            if (part->role != ROLE_IVAR_OFFSET) continue;
            if (part->size > SIZE_LIMIT || part->alignment > SIZE_LIMIT || part->reloc_count)
                fail_damaged(object, "ivar offset");
            part->moved =
                (place_t){all, section_append(all, part->bytes, part->size, part->alignment)};
        }
    }
    EACH (class_model_t, cls, model->classes) {
        class_side_t *side = &cls->sides[SIDE_INSTANCE];
        if (side->flags & RO_FIXED_LAYOUT && has_moved_offsets(cls))
            side->flags |= RO_WRITABLE_OFFSETS;
    }
}

// Every file has a slot for each protocol that it names, in a section of its own. They come to
// share one.
void place_protocol_slots(model_t *model)
{
    section_t *all =
        add_section(model->added, ".bss.objro_protocols", SHT_NOBITS, SHF_ALLOC | SHF_WRITE);
    GArray *refs = model->protocol_refs;
    guint count = 0;
    for (guint i = 0; i < refs->len; i++) {
        protocol_ref_model_t ref = g_array_index(refs, protocol_ref_model_t, i);
        section_t *part = ref.slot.section;
        if (part->size == WORD && ref.protocol->slot.section) {
            part->moved = ref.protocol->slot;
            continue;
        }
        if (!part->moved.section) part->moved = (place_t){all, section_grow(all, part->size, WORD)};
        ref.protocol->slot = final_place(ref.slot);
        g_array_index(refs, protocol_ref_model_t, count++) = ref;
    }
    g_array_set_size(refs, count);
}
