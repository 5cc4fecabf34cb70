// Building up an object in memory.
#include "tools/pack/object.h"

#include "loader/format/facts.h"
#include "tools/support/words.h"

#include <string.h>

role_t section_role(const char *name)
{
    static const struct {
        const char *name;
        role_t role;
    } roles[] = {
        {"objc_selrefs", ROLE_SELECTOR_REFS},
        {"objc_protorefs", ROLE_PROTOCOL_REFS},
        {"objc_classrefs", ROLE_CLASS_REFS},
        {"objc_superrefs", ROLE_CLASS_REFS},
        {"objc_classlist", ROLE_CLASS_LIST},
        {"objc_catlist", ROLE_CATEGORY_LIST},
        {"objc_protolist", ROLE_PROTOCOL_LIST},
        {"objc_nlclslist", ROLE_LOAD_CLASS_LIST},
        {"objc_nlcatlist", ROLE_LOAD_CATEGORY_LIST},
        {"objc_const", ROLE_RECORD},
        {"objc_imageinfo", ROLE_MARKER},
        {"objc_unpacked", ROLE_MARKER},
        {"objc_gnustep", ROLE_MARKER},
        {"objc_apple", ROLE_MARKER},
        {MEMBER_FACTS_SECTION, ROLE_MARKER},
        {SEND_FACTS_SECTION, ROLE_MARKER},
        {"objc_catlist2", ROLE_UNSUPPORTED},
        {"objc_msgrefs", ROLE_UNSUPPORTED},
    };
    if (name[0] == 'o') {
        for (size_t i = 0; i < G_N_ELEMENTS(roles); i++)
            if (g_str_equal(name, roles[i].name)) return roles[i].role;
    }
    // With -fdata-sections, a variable's section is ".data." or the like, and then its symbol.
    const char *symbol = name[0] == '.' ? strchr(name + 1, '.') : NULL;
    if (!symbol || AFTER(name, ".text")) return ROLE_NONE;
    symbol = AFTER(symbol, "..L", ".");
    if (AFTER(symbol, "OBJC_IVAR_$_")) return ROLE_IVAR_OFFSET;
    bool is_record = AFTER(symbol, "_OBJC_", "OBJC_CLASS_$_", "OBJC_METACLASS_$_");
    return is_record && strchr(symbol, '$') ? ROLE_RECORD : ROLE_NONE;
}

object_t *new_object(const char *name, const cpu_t *cpu)
{
    object_t *object = JOB_NEW(object_t, 1);
    *object = (object_t){.name = name, .cpu = cpu, .sections = job_list(), .symbols = job_list()};
    return object;
}

void fail_damaged(const object_t *object, const char *part)
{
    job_fail("%s: truncated or damaged object file (bad %s)", object->name, part);
}

section_t *add_section(object_t *object, const char *name, uint32_t type, uint64_t flags)
{
    section_t *section = JOB_NEW(section_t, 1);
    *section =
        (section_t){.name = name, .owner = object, .type = type, .flags = flags, .alignment = 1};
    g_ptr_array_add(object->sections, section);
    return section;
}

uint8_t *section_edit(section_t *section)
{
    if (!section->buffer) {
        if (section->size > SECTION_SIZE_LIMIT)
            job_fail("%s: section %s passes the limit of 2 GiB", section->owner->name,
                     section->name);
        section->buffer = g_array_append_vals(job_array(1), section->bytes, section->size);
        section->bytes = (uint8_t *)section->buffer->data;
    }
    return (uint8_t *)section->buffer->data;
}

uint64_t section_grow(section_t *section, uint64_t size, uint64_t alignment)
{
    uint64_t offset = (section->size + alignment - 1) & -alignment;
    if (offset > SECTION_SIZE_LIMIT || size > SECTION_SIZE_LIMIT - offset)
        job_fail("section %s would pass the limit of 2 GiB", section->name);
    section->size = offset + size;
    section->alignment = MAX(section->alignment, alignment);
    if (section->type != SHT_NOBITS) {
        if (!section->buffer) section->buffer = job_array(1);
        section->bytes = (uint8_t *)g_array_set_size(section->buffer, section->size)->data;
    }
    return offset;
}

uint64_t section_append(section_t *section, const void *bytes, uint64_t size, uint64_t alignment)
{
    uint64_t offset = section_grow(section, size, alignment);
    if (bytes && size) memcpy(section_edit(section) + offset, bytes, size);
    return offset;
}

void add_reloc(section_t *section, reloc_t reloc)
{
    if (!section->reloc_buffer) section->reloc_buffer = job_array(sizeof reloc);
    section->relocs = (reloc_t *)g_array_append_val(section->reloc_buffer, reloc)->data;
    section->reloc_count++;
}

reloc_t decode_reloc(const section_t *section, size_t index)
{
    const object_t *object = section->owner;
    const file_reloc_t *from = &section->file_relocs[index];
    size_t number = ELF64_R_SYM(from->r_info);
    // In a compressed section, offsets count the bytes that it expands to.
    if (from->r_offset >= section->size && !(section->flags & SHF_COMPRESSED))
        fail_damaged(object, "relocation");
    if (number && (number >= object->file_symbol_count || !object->file_symbols[number].name))
        fail_damaged(object, "relocation symbol");
    return (reloc_t){from->r_offset, number ? &object->file_symbols[number] : NULL, from->r_addend,
                     ELF64_R_TYPE(from->r_info)};
}

symbol_t *section_start(section_t *section)
{
    if (!section->start) {
        section->start = JOB_NEW(symbol_t, 1);
        *section->start =
            (symbol_t){.name = section->name, .place = {section, 0}, .type = STT_SECTION};
    }
    return section->start;
}

symbol_t *add_symbol(object_t *object, symbol_t symbol)
{
    symbol_t *added = JOB_NEW(symbol_t, 1);
    *added = symbol;
    g_ptr_array_add(object->symbols, added);
    return added;
}
