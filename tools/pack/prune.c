// Takes out what the class section replaces: clang's records, and the strings and the undefined
// symbols that only they used.
#include "tools/pack/passes.h"
#include "tools/pack/records.h"

#include <string.h>

static void drop_sections(const object_t *object)
{
    EACH (section_t, section, object->sections)
        if (section->role >= ROLE_IVAR_OFFSET || section->type == SHT_GROUP ||
            section->moved.section || (!object->input && !section->size))
            section->dropped = true;
    EACH (section_t, section, object->sections)
        if (section->link && section->link->dropped) section->dropped = true;
    // A group stays while it has a member.
    EACH (section_t, section, object->sections)
        if (section->group && !section->dropped) section->group->dropped = false;
    EACH (symbol_t, symbol, object->symbols)
        symbol->place = final_place(symbol->place);
}

static void mark_uses(section_t *section)
{
    if (section->signature) {
        if (is_gone(section->signature)) fail_record(section->signature->place, "it names a group");
        section->signature->is_used = true;
    }
    EACH_RELOC (reloc, section) {
        if (!reloc->symbol) continue;
        const symbol_t *target = resolved(reloc->symbol);
        if (!is_gone(target)) {
            reloc->symbol->is_used = true;
        } else if (section->flags & SHF_ALLOC) {
            job_fail("%s: section %s refers to the metadata in %s, which packing replaces; "
                     "compile it with objro-cc",
                     section->owner->name, section->name, target->place.section->name);
        } else {
            *reloc = (reloc_t){.offset = reloc->offset}; // debug information; type 0 does nothing
        }
    }
}

static void mark_object_uses(const object_t *object)
{
    EACH (section_t, section, object->sections)
        if (!section->dropped) mark_uses(section);
}

static bool is_plain_strings(const section_t *section)
{
    return section->holds_names && !section->dropped && !section->reloc_count &&
           section->flags == (SHF_ALLOC | SHF_MERGE | SHF_STRINGS) && section->entry_size == 1 &&
           section->alignment == 1 && section->size <= SECTION_SIZE_LIMIT &&
           section->bytes[section->size - 1] == 0;
}

// The entry for a place among strings that are being pruned, or null.
static uint32_t *new_offset(place_t place)
{
    const section_t *section = place.section;
    if (!section || !section->new_offsets || place.offset > section->size) return NULL;
    return &section->new_offsets[place.offset];
}

// As in a linker, a section symbol and its addend pick a string; any other symbol does so alone.
static uint32_t *string_of_section_reloc(const reloc_t *reloc)
{
    return reloc->symbol && reloc->symbol->type == STT_SECTION ? new_offset(reloc_place(reloc))
                                                               : NULL;
}

static uint32_t *string_of_symbol(const symbol_t *symbol)
{
    return symbol->type == STT_SECTION ? NULL : new_offset(symbol->place);
}

// On entry, new_offsets is nonzero at each byte that something refers to.
static void compact_strings(section_t *section)
{
    uint32_t *offsets = section->new_offsets, size = 0;
    const char *strings = (const char *)section->bytes;
    uint8_t *kept = JOB_NEW(uint8_t, section->size);
    section->bytes = kept;
    section->buffer = NULL;
    for (uint32_t start = 0, length; start < section->size; start += length) {
        length = strlen(strings + start) + 1;
        bool is_used = false;
        for (uint32_t i = 0; i < length; i++) {
            is_used |= offsets[start + i];
            offsets[start + i] = size + i;
        }
        if (!is_used) continue;
        memcpy(kept + size, strings + start, length);
        size += length;
    }
    offsets[section->size] = size;
}

static void prune_strings(const object_t *object)
{
    uint32_t *entry;
    GPtrArray *pruned = job_list(), *relocs = job_list();
    EACH (section_t, section, object->sections) {
        if (!is_plain_strings(section)) continue;
        section->new_offsets = JOB_NEW(uint32_t, section->size + 1);
        g_ptr_array_add(pruned, section);
    }
    EACH (section_t, section, object->sections) {
        if (section->dropped || !pruned->len) continue;
        EACH_RELOC (reloc, section) {
            if (!(entry = string_of_section_reloc(reloc))) continue;
            *entry = true;
            g_ptr_array_add(relocs, reloc);
        }
    }
    EACH (symbol_t, symbol, object->symbols) {
        if (!(entry = string_of_symbol(symbol))) continue;
        symbol->dropped = !symbol->is_used && symbol->binding == STB_LOCAL;
        *entry |= !symbol->dropped;
    }

    EACH (section_t, section, pruned)
        compact_strings(section);
    EACH (reloc_t, reloc, relocs)
        reloc->addend = *string_of_section_reloc(reloc) - reloc->symbol->place.offset;
    EACH (symbol_t, symbol, object->symbols)
        if ((entry = string_of_symbol(symbol))) symbol->place.offset = *entry;
    EACH (section_t, section, pruned) {
        section->size = section->new_offsets[section->size];
        section->new_offsets = NULL;
    }
}

void prune(const model_t *model)
{
    drop_sections(model->added);
    EACH (object_t, object, model->inputs)
        drop_sections(object);
    mark_object_uses(model->added);
    EACH (object_t, object, model->inputs)
        mark_object_uses(object);
    EACH (object_t, object, model->inputs) {
        EACH (symbol_t, symbol, object->symbols)
            symbol->dropped =
                is_gone(symbol) || (!symbol->is_used && is_obsolete_once_packed(symbol));
        prune_strings(object);
    }
}
