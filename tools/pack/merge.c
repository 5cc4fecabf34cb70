// Reads the inputs, checking each, and merges them into one object as `ld -r` would. Doing that
// here keeps it linear for any number of sections, and lets a message name the file at fault.
#include "tools/pack/cpu.h"
#include "tools/pack/passes.h"
#include "tools/pack/symbols.h"

#include <errno.h>
#include <gelf.h>
#include <string.h>

enum {
    LLVM_ADDRSIG = 0x6fff4c03,
    LLVM_CALL_GRAPH_PROFILE = 0x6fff4c09,
    LLVM_LTO = 0x6fff4c0c,
    JOINED_ALIGNMENT_LIMIT = 4096,
};

typedef struct {
    const pack_request_t *request;
    object_t *object;
    GHashTable *joined; // name to the section that gathers all of that name
} merge_t;

typedef struct {
    Elf_Scn *handle;
    GElf_Shdr header;
    place_t place; // of its first byte in the merged object; nowhere if it is left out
    bool is_joined;
} input_section_t;

typedef struct {
    const char *name;
    const uint8_t *bytes;
    size_t size;
    Elf *elf;
    input_section_t *sections;
    symbol_t **symbols;
    size_t section_count, symbol_count;
} input_t;

static void require(const input_t *input, bool holds, const char *what)
{
    if (!holds) job_fail("%s: truncated or damaged object file (bad %s)", input->name, what);
}

// libelf's records of a file outweigh the file, so each input's go as soon as it is read.
static void close_input(void *argument)
{
    input_t *input = argument;
    g_clear_pointer(&input->elf, elf_end);
    g_clear_pointer(&input->sections, g_free);
    g_clear_pointer(&input->symbols, g_free);
}

// As opposed to a copy of libelf's, which goes with the input.
static bool is_in_file(const input_t *input, const void *pointer)
{
    return (uintptr_t)pointer - (uintptr_t)input->bytes < input->size;
}

static Elf_Data *contents(const input_t *input, const input_section_t *section)
{
    Elf_Data *data = elf_getdata(section->handle, NULL);
    require(input, data && (data->d_buf || !data->d_size), "section contents");
    return data;
}

static const input_section_t *section_at(const input_t *input, size_t index)
{
    require(input, index > 0 && index < input->section_count, "section index");
    return &input->sections[index];
}

static symbol_t *symbol_at(const input_t *input, size_t index)
{
    require(input, index < input->symbol_count, "symbol index");
    return input->symbols[index];
}

static void check_kind(object_t *object, const input_t *input)
{
    if (is_bitcode(input->bytes, input->size))
        job_fail("%s: is LLVM bitcode; link it with objro-cc, or compile it without -flto",
                 input->name);
    if (elf_kind(input->elf) == ELF_K_AR)
        job_fail("%s: is an archive; link it with objro-cc, or pack its members", input->name);
    if (!input->elf && errno == ENOMEM) job_fail("%s: %s", input->name, g_strerror(errno));
    GElf_Ehdr header;
    if (!gelf_getehdr(input->elf, &header)) job_fail("%s: not an ELF object file", input->name);
    if (header.e_type != ET_REL)
        job_fail("%s: is already linked; only object files (.o) can be packed", input->name);

    const cpu_t *cpu = cpu_for(header.e_machine);
    if (!cpu || header.e_ident[EI_CLASS] != ELFCLASS64 || header.e_ident[EI_DATA] != ELFDATA2LSB)
        job_fail("%s: is for another CPU; objro supports x86-64 and AArch64", input->name);
    if (object->cpu && object->cpu != cpu)
        job_fail("%s: is for %s, but the files before it are for %s", input->name, cpu->name,
                 object->cpu->name);
    object->cpu = cpu;
    object->os_abi = MAX(object->os_abi, header.e_ident[EI_OSABI]);
}

// The name under which a section joins its like, or null if it stays apart, as most do so that
// --gc-sections loses nothing. Linkers expect one section of unwind or debug information a file.
static const char *joined_name(const section_t *section)
{
    if (section->flags & (SHF_GROUP | SHF_LINK_ORDER) || section->type == SHT_GROUP ||
        section->alignment > JOINED_ALIGNMENT_LIMIT)
        return NULL;
    if (section->role == ROLE_IVAR_OFFSET)
        return section->flags & SHF_WRITE ? ".data.objro_ivars" : ".rodata.objro_ivars";
    if (section->role != ROLE_NONE || section->type == SHT_NOBITS) return NULL;
    return !(section->flags & SHF_ALLOC) || g_str_equal(section->name, ".eh_frame") ? section->name
                                                                                    : NULL;
}

static place_t join(const merge_t *merge, const input_t *input, const char *name,
                    const section_t *part)
{
    section_t *whole = g_hash_table_lookup(merge->joined, name);
    if (!whole) {
        uint32_t type = part->type == SHT_NOBITS ? SHT_PROGBITS : part->type;
        whole = add_section(merge->object, name, type, part->flags);
        whole->entry_size = part->entry_size;
        whole->alignment = part->alignment;
        g_hash_table_insert(merge->joined, (char *)name, whole);
    }
    if (part->role == ROLE_IVAR_OFFSET)
        require(input, part->size <= JOINED_ALIGNMENT_LIMIT, "ivar offset");
    whole->flags |= part->flags & SHF_EXECINSTR;
    // Padding in .eh_frame would end it.
    uint64_t alignment = g_str_equal(name, ".eh_frame") ? 1 : part->alignment;
    return (place_t){whole, section_append(whole, part->bytes, part->size, alignment)};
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

static void read_section(const merge_t *merge, const input_t *input, input_section_t *from,
                         const char *name)
{
    GElf_Shdr *header = &from->header;
    if (header->sh_flags & SHF_COMPRESSED)
        require(input, elf_compress(from->handle, 0, 0) >= 0 && gelf_getshdr(from->handle, header),
                "compressed section");
    require(input, !(header->sh_addralign & (header->sh_addralign - 1)), "section alignment");
    section_t section = {.name = name,
                         .file = input->name,
                         .type = header->sh_type,
                         .role = section_role(name),
                         .flags = header->sh_flags,
                         .size = header->sh_size,
                         .alignment = MAX(header->sh_addralign, 1),
                         .entry_size = header->sh_entsize};
    if (section.role == ROLE_UNSUPPORTED || g_str_has_prefix(name, ".gnu.lto_") ||
        (header->sh_link && section.type != SHT_GROUP && !(section.flags & SHF_LINK_ORDER)))
        job_fail("%s: cannot pack section %s; compile the file with objro-cc's own flags",
                 input->name, name);
    if (section.type != SHT_NOBITS) {
        const Elf_Data *data = contents(input, from);
        section.bytes = data->d_buf;
        section.size = data->d_size;
    }
    const char *joined = joined_name(&section);
    if ((from->is_joined = joined)) {
        from->place = join(merge, input, joined, &section);
    } else {
        from->place.section = add_section(merge->object, name, 0, 0);
        if (section.bytes && !is_in_file(input, section.bytes))
            section.bytes = job_own(g_memdup2(section.bytes, section.size), g_free);
        *from->place.section = section;
    }
}

static void read_sections(const merge_t *merge, input_t *input)
{
    size_t names, unclaimed = input->size;
    require(input,
            elf_getshdrnum(input->elf, &input->section_count) == 0 && input->section_count > 0 &&
                elf_getshdrstrndx(input->elf, &names) == 0,
            "section table");
    input->sections = g_new0(input_section_t, input->section_count);
    for (size_t i = 1; i < input->section_count; i++) {
        input_section_t *section = &input->sections[i];
        const GElf_Shdr *header = &section->header;
        section->handle = elf_getscn(input->elf, i);
        require(input, gelf_getshdr(section->handle, &section->header), "section header");
        // Sections that overlap could make a small file a large job.
        uint64_t size = header->sh_type == SHT_NOBITS || !header->sh_type ? 0 : header->sh_size;
        require(input, size <= unclaimed, "section size");
        unclaimed -= size;
        const char *name = elf_strptr(input->elf, names, header->sh_name);
        require(input, is_in_file(input, name), "section name");
        if (is_copied(header->sh_type)) read_section(merge, input, section, name);
    }
}

static void read_group(const input_t *input, const input_section_t *group)
{
    const section_t *words = group->place.section;
    require(input, words->bytes && words->size >= sizeof(uint32_t), "group");
    for (size_t at = sizeof(uint32_t); at + sizeof(uint32_t) <= words->size;
         at += sizeof(uint32_t)) {
        uint32_t index;
        memcpy(&index, words->bytes + at, sizeof index);
        const input_section_t *member = section_at(input, index);
        require(input, !member->is_joined && member->header.sh_type != SHT_GROUP, "group member");
        if (member->place.section) member->place.section->group = group->place.section;
    }
}

static symbol_t *read_symbol(const merge_t *merge, const input_t *input, const GElf_Sym *from,
                             const char *name, uint32_t long_index)
{
    symbol_t symbol = {.name = name,
                       .file = input->name,
                       .place.offset = from->st_value,
                       .size = from->st_size,
                       .binding = GELF_ST_BIND(from->st_info),
                       .type = GELF_ST_TYPE(from->st_info),
                       .other = from->st_other};
    if (from->st_shndx == SHN_XINDEX || (from->st_shndx && from->st_shndx < SHN_LORESERVE)) {
        place_t start =
            section_at(input, from->st_shndx == SHN_XINDEX ? long_index : from->st_shndx)->place;
        if (!start.section) return NULL;
        symbol.place = (place_t){start.section, start.offset + from->st_value};
    } else {
        symbol.unplaced = from->st_shndx;
    }
    if (symbol.type == STT_SECTION) {
        require(input, symbol.place.section && symbol.binding == STB_LOCAL, "section symbol");
        symbol.name = symbol.place.section->name;
    }
    if (symbol.binding == STB_LOCAL) return add_symbol(merge->object, symbol);

    // A linker wraps only uses that are undefined, and merging may define this one.
    char **wrapped = merge->request->wrapped;
    if (wrapped && is_undefined(&symbol) && g_strv_contains((const char **)wrapped, name))
        symbol.name = job_own(g_strconcat("__wrap_", name, NULL), g_free);
    return merge_global(merge->object, &symbol);
}

static const input_section_t *first_of_type(const input_t *input, uint32_t type)
{
    for (size_t i = 1; i < input->section_count; i++)
        if (input->sections[i].header.sh_type == type) return &input->sections[i];
    return NULL;
}

static void read_symbols(const merge_t *merge, input_t *input)
{
    const input_section_t *table = first_of_type(input, SHT_SYMTAB);
    const input_section_t *long_table = first_of_type(input, SHT_SYMTAB_SHNDX);
    if (!table) return;
    Elf_Data *data = contents(input, table);
    Elf_Data *long_indexes = long_table ? contents(input, long_table) : NULL;
    input->symbol_count = data->d_size / sizeof(Elf64_Sym);
    input->symbols = g_new0(symbol_t *, input->symbol_count);
    for (size_t i = 1; i < input->symbol_count; i++) {
        GElf_Sym symbol;
        uint32_t long_index = 0;
        require(input, gelf_getsymshndx(data, long_indexes, i, &symbol, &long_index), "symbol");
        const char *name = elf_strptr(input->elf, table->header.sh_link, symbol.st_name);
        require(input, is_in_file(input, name), "symbol name");
        input->symbols[i] = read_symbol(merge, input, &symbol, name, long_index);
    }
}

static void read_relocs(const input_t *input, const input_section_t *table)
{
    const input_section_t *target = section_at(input, table->header.sh_info);
    section_t *section = target->place.section;
    if (!section) return;
    require(input, table->header.sh_type == SHT_RELA && section->type != SHT_GROUP, "relocations");
    Elf_Data *data = contents(input, table);
    size_t count = data->d_size / sizeof(Elf64_Rela);
    if (!target->is_joined) {
        require(input, !section->relocs, "relocations");
        section->relocs = JOB_NEW(reloc_t, count);
    }
    for (size_t i = 0; i < count; i++) {
        GElf_Rela from;
        require(input,
                gelf_getrela(data, i, &from) && section->bytes &&
                    from.r_offset < section->size - target->place.offset,
                "relocation");
        reloc_t reloc = {target->place.offset + from.r_offset,
                         symbol_at(input, GELF_R_SYM(from.r_info)), from.r_addend,
                         GELF_R_TYPE(from.r_info)};
        require(input, reloc.symbol || !GELF_R_SYM(from.r_info), "relocation symbol");
        if (target->is_joined)
            add_reloc(section, reloc);
        else
            section->relocs[section->reloc_count++] = reloc;
    }
}

static void read_input(const merge_t *merge, const pack_input_t *file)
{
    input_t *input = job_own(JOB_NEW(input_t, 1), close_input);
    *input = (input_t){.name = file->name,
                       .bytes = file->bytes,
                       .size = file->size,
                       .elf = elf_memory(file->bytes, file->size)};
    check_kind(merge->object, input);
    read_sections(merge, input);
    const input_section_t *first = input->sections + 1,
                          *end = input->sections + input->section_count;
    for (const input_section_t *from = first; from < end; from++)
        if (from->header.sh_type == SHT_GROUP) read_group(input, from);
    read_symbols(merge, input);

    for (const input_section_t *from = first; from < end; from++) {
        const GElf_Shdr *header = &from->header;
        section_t *section = from->place.section;
        if (header->sh_type == SHT_RELA || header->sh_type == SHT_REL) {
            read_relocs(input, from);
        } else if (header->sh_type == SHT_GROUP) {
            section->signature = symbol_at(input, header->sh_info);
            require(input, section->signature, "group signature");
        } else if (section && header->sh_link) {
            section->link = section_at(input, header->sh_link)->place.section;
        }
    }
    close_input(input);
}

// A property, such as branch protection, holds for the whole only if it holds for every part.
static void merge_properties(const object_t *object, size_t input_count)
{
    section_t *first = NULL;
    size_t agreeing = 0;
    EACH (section_t, section, object->sections) {
        if (!section->bytes || !g_str_equal(section->name, ".note.gnu.property")) continue;
        if (!first) first = section;
        agreeing +=
            section->size == first->size && memcmp(section->bytes, first->bytes, first->size) == 0;
        section->dropped = true;
    }
    if (first && agreeing == input_count) first->dropped = false;
}

object_t *merge_inputs(const pack_request_t *request)
{
    elf_version(EV_CURRENT);
    object_t *object = JOB_NEW(object_t, 1);
    object->sections = job_list();
    object->symbols = job_list();
    object->globals = job_table(g_str_hash, g_str_equal);
    merge_t merge = {request, object, job_table(g_str_hash, g_str_equal)};
    for (size_t i = 0; i < request->input_count; i++)
        read_input(&merge, &request->inputs[i]);
    merge_properties(object, request->input_count);
    return object;
}
