// Rewrites the way that code reaches selectors, protocols, classes and ivar offsets, so that the
// dynamic linker has nothing to do for those of the image's own.
#include "tools/pack/cpu.h"
#include "tools/pack/passes.h"
#include "tools/pack/records.h"

#include <string.h>

static void make_selectors_constant(model_t *model, section_t *refs)
{
    for (place_t slot = {refs, 0}; slot.offset < refs->size; slot.offset += WORD) {
        uint64_t sel = read_selector_name(model, slot)->hash;
        memcpy(bytes_at(slot, WORD), &sel, WORD);
    }
    refs->name = ".rodata.objro_selectors";
    refs->flags &= ~SHF_WRITE;
    refs->reloc_count = 0;
}

// clang lets the linker keep one slot for each protocol, but every image fills in its own.
static void make_protocol_slots_private(const object_t *object)
{
    EACH (symbol_t, symbol, object->symbols)
        if (symbol->place.section && symbol->place.section->role == ROLE_PROTOCOL_REFS)
            symbol->binding = STB_LOCAL;
    EACH (section_t, section, object->sections) {
        if (section->role != ROLE_PROTOCOL_REFS) continue;
        section->name = ".bss.objro_protocols";
        section->type = SHT_NOBITS;
        section->flags = SHF_ALLOC | SHF_WRITE;
        section->bytes = NULL;
        section->group = NULL;
        section->reloc_count = 0;
    }
}

// Where a pointer leads in the objects area; nowhere, if not to a class of this image.
static place_t local_class(const reloc_t *pointer)
{
    place_t record = reloc_place(pointer);
    return record.section ? field(record.section->moved, record.offset) : record;
}

place_t class_slot(model_t *model, const reloc_t *target)
{
    reloc_t reloc = {0, target->symbol, target->addend, model->cpu->absolute_64};
    place_t object = local_class(target);
    if (object.section) {
        reloc.symbol = section_start(object.section);
        reloc.addend = object.offset;
    }
    void *key = object.section ? (void *)target->symbol->place.section : target->symbol;
    place_t *slot = g_hash_table_lookup(model->slot_by_target, key);
    if (!slot) {
        slot = JOB_NEW(place_t, 1);
        *slot = (place_t){model->slots, section_grow(model->slots, WORD, WORD)};
        reloc.offset = slot->offset;
        add_reloc(model->slots, reloc);
        g_hash_table_insert(model->slot_by_target, key, slot);
    }
    return *slot;
}

// A relocation that leads to one of clang's class references.
typedef struct {
    section_t *section;
    reloc_t *reloc;
    const reloc_t *target; // what the reference holds
    int64_t skew;          // from the reference to where the relocation points
} class_use_t;

static use_t use_of(const model_t *model, const section_t *section, const reloc_t *reloc)
{
    return section->flags & SHF_EXECINSTR ? model->cpu->use(section, reloc) : USE_OTHER;
}

static void note_class_use(const model_t *model, section_t *section, reloc_t *reloc, GArray *uses,
                           GHashTable *kept)
{
    place_t place = reloc_place(reloc);
    int shortfall = section->flags & SHF_EXECINSTR ? model->cpu->shortfall(reloc->type) : 0;
    // An immediate operand after the displacement makes it fall shorter still, by 4 at most.
    place_t slot = {place.section, (place.offset + 2 * shortfall) & -(uint64_t)WORD};
    class_use_t use = {section, reloc, require_pointer(model, slot), place.offset - slot.offset};
    if (use_of(model, section, reloc) != USE_LOAD || use.skew != -shortfall ||
        !local_class(use.target).section)
        g_hash_table_add(kept, (void *)use.target);
    g_array_append_val(uses, use);
}

// A load of a local class becomes its address. Since a load may take two instructions, that is
// done only if every use of the reference is such a load; any other gets the class's one slot.
static void bind_class_uses(model_t *model, const GArray *uses, GHashTable *kept)
{
    for (guint i = 0; i < uses->len; i++) {
        const class_use_t *use = &g_array_index(uses, class_use_t, i);
        bool is_kept = g_hash_table_contains(kept, use->target);
        place_t place = is_kept ? class_slot(model, use->target) : local_class(use->target);
        if (!is_kept) model->cpu->load_to_address(use->section, use->reloc);
        use->reloc->symbol = section_start(place.section);
        use->reloc->addend = place.offset + use->skew;
    }
}

// The runtime slides this image's own variable, so code must not reach another's of the same name.
static void bind_ivar_use(object_t *object, const model_t *model, section_t *section,
                          reloc_t *reloc, GHashTable *aliases)
{
    symbol_t *variable = reloc->symbol;
    if (use_of(model, section, reloc) == USE_GOT_LOAD) {
        model->cpu->load_to_address(section, reloc);
        reloc->symbol = section_start(variable->place.section);
        reloc->addend = variable->place.offset + reloc->addend;
    } else if (variable->binding != STB_LOCAL &&
               ELF64_ST_VISIBILITY(variable->other) == STV_DEFAULT) {
        if (!(reloc->symbol = g_hash_table_lookup(aliases, variable))) {
            symbol_t alias = *variable;
            alias.binding = STB_LOCAL;
            reloc->symbol = add_symbol(object, alias);
            g_hash_table_insert(aliases, variable, reloc->symbol);
        }
    }
}

void rewrite_references(object_t *object, model_t *model)
{
    model->slots =
        add_section(object, ".data.rel.ro.objro_slots", SHT_PROGBITS, SHF_ALLOC | SHF_WRITE);
    GArray *class_uses = job_array(sizeof(class_use_t));
    GHashTable *kept = job_table(NULL, NULL), *aliases = job_table(NULL, NULL);
    EACH (section_t, section, object->sections) {
        if (section->role == ROLE_SELECTOR_REFS) make_selectors_constant(model, section);
        if (section->role != ROLE_NONE || !(section->flags & SHF_ALLOC)) continue;
        EACH_RELOC (reloc, section) {
            const section_t *target = reloc_place(reloc).section;
            if (target && target->role == ROLE_CLASS_REFS)
                note_class_use(model, section, reloc, class_uses, kept);
            else if (target && reloc->symbol->is_ivar_offset)
                bind_ivar_use(object, model, section, reloc, aliases);
        }
    }
    bind_class_uses(model, class_uses, kept);
    make_protocol_slots_private(object);
}
