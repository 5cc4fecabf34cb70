// Reads an input object, checking every offset and index in it. Contents stay in the input's bytes.
#include "tools/pack/cpu.h"
#include "tools/pack/passes.h"
#include "tools/support/words.h"

#include <errno.h>
#include <gelf.h>
#include <string.h>

enum { LLVM_ADDRSIG = 0x6fff4c03, LLVM_CALL_GRAPH_PROFILE = 0x6fff4c09, LLVM_LTO = 0x6fff4c0c };

typedef struct {
    Elf64_Shdr header;
    section_t *section; // null if it is left out
} entry_t;

typedef struct {
    object_t *object;
    Elf *elf;
    entry_t *entries; // by section index
    size_t count;
} reader_t;

typedef struct {
    const char *bytes;
    size_t size;
} strings_t;

static void require(const reader_t *reader, bool holds, const char *part)
{
    if (!holds) fail_damaged(reader->object, part);
}

// libelf's records of a file outweigh the file, so they go as soon as it is read.
static void close_reader(void *argument)
{
    reader_t *reader = argument;
    g_clear_pointer(&reader->elf, elf_end);
    g_clear_pointer(&reader->entries, g_free);
}

static const entry_t *entry_at(const reader_t *reader, size_t index)
{
    require(reader, index > 0 && index < reader->count, "section index");
    return &reader->entries[index];
}

static const uint8_t *contents(const reader_t *reader, const entry_t *entry)
{
    const pack_input_t *input = reader->object->input;
    const Elf64_Shdr *header = &entry->header;
    require(reader,
            header->sh_offset <= input->size && header->sh_size <= input->size - header->sh_offset,
            "section contents");
    return (const uint8_t *)input->bytes + header->sh_offset;
}

// Checked once, where elf_strptr would search for the end of each string.
static strings_t read_strings(const reader_t *reader, size_t index)
{
    const entry_t *entry = entry_at(reader, index);
    strings_t strings = {(const char *)contents(reader, entry), entry->header.sh_size};
    require(reader, strings.size && !strings.bytes[strings.size - 1], "string table");
    return strings;
}

static const char *string_at(const reader_t *reader, strings_t strings, size_t offset)
{
    require(reader, offset < strings.size, "name");
    return strings.bytes + offset;
}

static void read_kind(const reader_t *reader)
{
    object_t *object = reader->object;
    if (is_bitcode(object->input->bytes, object->input->size))
        job_fail("%s: is LLVM bitcode; link it with objro-cc, or compile it without -flto",
                 object->name);
    if (elf_kind(reader->elf) == ELF_K_AR)
        job_fail("%s: is an archive; link it with objro-cc, or pack its members", object->name);
    if (!reader->elf && errno == ENOMEM) job_fail("%s: %s", object->name, g_strerror(errno));
    GElf_Ehdr header;
    if (!gelf_getehdr(reader->elf, &header)) job_fail("%s: not an ELF object file", object->name);
    if (header.e_type != ET_REL)
        job_fail("%s: is already linked; only object files (.o) can be packed", object->name);

    object->cpu = cpu_for(header.e_machine);
    if (!object->cpu || header.e_ident[EI_CLASS] != ELFCLASS64 ||
        header.e_ident[EI_DATA] != ELFDATA2LSB)
        job_fail("%s: is for another CPU; objro supports x86-64 and AArch64", object->name);
    object->os_abi = header.e_ident[EI_OSABI];
}

static bool is_copied(uint32_t type)
{
    switch (type) {
    case SHT_NULL:
    case SHT_SYMTAB:
    case SHT_SYMTAB_SHNDX:
    case SHT_STRTAB:
    case SHT_RELA:
    case SHT_REL:
    // Hints that go stale when an object changes.
    case LLVM_ADDRSIG:
    case LLVM_CALL_GRAPH_PROFILE:
    case LLVM_LTO:
        return false;
    default:
        return true;
    }
}

// Returns how many sections are to be copied.
static size_t read_headers(reader_t *reader)
{
    require(reader, elf_getshdrnum(reader->elf, &reader->count) == 0 && reader->count > 0,
            "section table");
    reader->entries = g_new0(entry_t, reader->count);
    size_t unclaimed = reader->object->input->size, copied = 0;
    for (size_t i = 1; i < reader->count; i++) {
        Elf64_Shdr *header = &reader->entries[i].header;
        require(reader, gelf_getshdr(elf_getscn(reader->elf, i), header), "section header");
        // Sections that overlap could make a small file a large job.
        uint64_t size = header->sh_type == SHT_NOBITS || !header->sh_type ? 0 : header->sh_size;
        require(reader, size <= unclaimed, "section size");
        unclaimed -= size;
        copied += is_copied(header->sh_type);
    }
    return copied;
}

static section_t read_section(const reader_t *reader, const entry_t *entry, const char *name)
{
    const Elf64_Shdr *header = &entry->header;
    require(reader, !(header->sh_addralign & (header->sh_addralign - 1)), "section alignment");
    section_t section = {.name = name,
                         .owner = reader->object,
                         .type = header->sh_type,
                         .role = section_role(name),
                         .flags = header->sh_flags,
                         .size = header->sh_size,
                         .alignment = MAX(header->sh_addralign, 1),
                         .entry_size = header->sh_entsize,
                         .bytes = header->sh_type == SHT_NOBITS ? NULL : contents(reader, entry)};
    if (section.flags & SHF_COMPRESSED)
        require(reader,
                !(section.flags & SHF_ALLOC) && section.role == ROLE_NONE && section.bytes &&
                    section.type != SHT_GROUP,
                "compressed section");
    if (header->sh_link && section.type != SHT_GROUP && !(section.flags & SHF_LINK_ORDER))
        section.role = ROLE_UNSUPPORTED;
    if (AFTER(name, ".gnu.lto_")) section.role = ROLE_UNSUPPORTED;
    return section;
}

static void read_sections(reader_t *reader)
{
    section_t *next = JOB_NEW(section_t, read_headers(reader));
    size_t names_index;
    require(reader, elf_getshdrstrndx(reader->elf, &names_index) == 0, "section table");
    strings_t names = read_strings(reader, names_index);
    for (entry_t *entry = reader->entries + 1; entry < reader->entries + reader->count; entry++) {
        if (!is_copied(entry->header.sh_type)) continue;
        *next = read_section(reader, entry, string_at(reader, names, entry->header.sh_name));
        g_ptr_array_add(reader->object->sections, entry->section = next++);
    }
}

static const entry_t *first_of_type(const reader_t *reader, uint32_t type)
{
    for (size_t i = 1; i < reader->count; i++)
        if (reader->entries[i].header.sh_type == type) return &reader->entries[i];
    return NULL;
}

// Word `index` of a group, or of the table of section indexes that are too large for a symbol.
static uint32_t read_word(const reader_t *reader, const entry_t *table, size_t index)
{
    uint32_t word;
    require(reader, table && index < table->header.sh_size / sizeof word, "table of indexes");
    memcpy(&word, contents(reader, table) + index * sizeof word, sizeof word);
    return word;
}

static void read_symbols(const reader_t *reader)
{
    object_t *object = reader->object;
    const entry_t *table = first_of_type(reader, SHT_SYMTAB);
    const entry_t *long_indexes = first_of_type(reader, SHT_SYMTAB_SHNDX);
    if (!table) return;
    const uint8_t *bytes = contents(reader, table);
    strings_t names = read_strings(reader, table->header.sh_link);
    object->file_symbol_count = table->header.sh_size / sizeof(Elf64_Sym);
    object->file_symbols = JOB_NEW(symbol_t, object->file_symbol_count);
    for (size_t i = 1; i < object->file_symbol_count; i++) {
        Elf64_Sym from;
        memcpy(&from, bytes + i * sizeof from, sizeof from);
        symbol_t symbol = {.name = string_at(reader, names, from.st_name),
                           .place.offset = from.st_value,
                           .size = from.st_size,
                           .binding = ELF64_ST_BIND(from.st_info),
                           .type = ELF64_ST_TYPE(from.st_info),
                           .other = from.st_other};
        bool is_long = from.st_shndx == SHN_XINDEX;
        if (is_long || (from.st_shndx && from.st_shndx < SHN_LORESERVE)) {
            size_t index = is_long ? read_word(reader, long_indexes, i) : from.st_shndx;
            if (!(symbol.place.section = entry_at(reader, index)->section)) continue;
        } else {
            symbol.unplaced = from.st_shndx;
        }
        if (symbol.type == STT_SECTION) {
            require(reader, symbol.place.section && symbol.binding == STB_LOCAL, "section symbol");
            symbol.name = symbol.place.section->name;
        }
        object->file_symbols[i] = symbol;
        g_ptr_array_add(object->symbols, &object->file_symbols[i]);
    }
}

static void read_group(const reader_t *reader, const entry_t *group)
{
    const object_t *object = reader->object;
    size_t signature = group->header.sh_info;
    require(reader, signature < object->file_symbol_count && object->file_symbols[signature].name,
            "group signature");
    group->section->signature = &object->file_symbols[signature];
    group->section->role = ROLE_NONE;
    read_word(reader, group, 0); // its flags
    for (size_t i = 1; i < group->header.sh_size / sizeof(uint32_t); i++) {
        const entry_t *member = entry_at(reader, read_word(reader, group, i));
        require(reader, member->header.sh_type != SHT_GROUP, "group member");
        if (member->section) member->section->group = group->section;
    }
}

void load_relocs(section_t *section)
{
    if (section->relocs || !section->reloc_count) return;
    section->relocs = JOB_NEW(reloc_t, section->reloc_count);
    for (size_t i = 0; i < section->reloc_count; i++)
        section->relocs[i] = decode_reloc(section, i);
}

static void read_relocs(const reader_t *reader, const entry_t *table)
{
    section_t *section = entry_at(reader, table->header.sh_info)->section;
    if (!section) return;
    require(reader,
            table->header.sh_type == SHT_RELA && section->type != SHT_GROUP && section->bytes &&
                !section->file_relocs,
            "relocations");
    section->file_relocs = (const file_reloc_t *)contents(reader, table);
    section->reloc_count = table->header.sh_size / sizeof(Elf64_Rela);
    if (section->role == ROLE_NONE) load_relocs(section);
}

object_t *read_object(const pack_input_t *input)
{
    elf_version(EV_CURRENT);
    reader_t *reader = job_own(JOB_NEW(reader_t, 1), close_reader);
    object_t *object = reader->object = new_object(input->name, NULL);
    object->input = input;
    reader->elf = elf_memory((char *)input->bytes, input->size);
    read_kind(reader);
    read_sections(reader);
    read_symbols(reader);
    for (const entry_t *at = reader->entries + 1; at < reader->entries + reader->count; at++) {
        if (at->header.sh_type == SHT_RELA || at->header.sh_type == SHT_REL)
            read_relocs(reader, at);
        else if (at->header.sh_type == SHT_GROUP)
            read_group(reader, at);
        else if (at->section && at->header.sh_link)
            at->section->link = entry_at(reader, at->header.sh_link)->section;
    }
    close_reader(reader);
    return object;
}

void refuse_unsupported_sections(const object_t *object)
{
    EACH (section_t, section, object->sections)
        if (section->role == ROLE_UNSUPPORTED)
            job_fail("%s: cannot pack section %s; compile the file with objro-cc's own flags",
                     object->name, section->name);
}
