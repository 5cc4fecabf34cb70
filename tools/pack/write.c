// Writes an object as an ELF file.
#include "tools/pack/cpu.h"
#include "tools/pack/passes.h"

#include <errno.h>
#include <fcntl.h>
#include <libelf.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// The tables come first, so that their indexes fit in the ELF header.
enum { NAMES_INDEX = 1, SYMBOLS_INDEX, LONG_INDEXES_INDEX };
// Only a section's address needs its full alignment, and not its place in the file.
enum { FILE_ALIGNMENT = 8 };

typedef struct {
    Elf *elf;
    GPtrArray *sections; // those that stay
    section_t *names;
    GArray *symbols, *long_indexes;
    bool has_long_indexes;
    uint32_t first_global;
    uint64_t file_size;
} writer_t;

static void require(bool holds)
{
    if (!holds)
        job_fail("cannot write the packed object: %s", errno ? g_strerror(errno) : elf_errmsg(-1));
}

static void close_elf(void *elf)
{
    elf_end(elf);
}

static uint32_t add_name(const writer_t *writer, const char *prefix, const char *name)
{
    uint32_t offset = section_append(writer->names, prefix, strlen(prefix), 1);
    section_append(writer->names, name, strlen(name) + 1, 1);
    return offset;
}

// A section's relocations take the index after its own.
static void number_sections(writer_t *writer, const object_t *object)
{
    // Groups must precede their members.
    for (int groups = 1; groups >= 0; groups--)
        EACH (section_t, section, object->sections)
            if (!section->dropped && (section->type == SHT_GROUP) == groups)
                g_ptr_array_add(writer->sections, section);
    writer->has_long_indexes = LONG_INDEXES_INDEX + 2ul * writer->sections->len >= SHN_LORESERVE;
    uint32_t next = LONG_INDEXES_INDEX + writer->has_long_indexes;
    EACH (section_t, section, writer->sections) {
        section->index = next;
        next += section->reloc_count ? 2 : 1;
    }
}

static void list_group_members(const writer_t *writer)
{
    EACH (section_t, section, writer->sections) {
        if (section->type == SHT_GROUP) {
            section->size = sizeof(uint32_t); // only its flags stay
            section_edit(section);
        } else if (section->group) {
            uint32_t indexes[] = {section->index, section->index + 1};
            section_append(section->group, indexes,
                           section->reloc_count ? sizeof indexes : sizeof *indexes, 1);
        }
    }
}

static void list_symbol(const writer_t *writer, symbol_t *symbol)
{
    const section_t *section = symbol->place.section;
    uint32_t long_index = section && section->index >= SHN_LORESERVE ? section->index : 0;
    Elf64_Sym entry = {.st_name =
                           symbol->type == STT_SECTION ? 0 : add_name(writer, "", symbol->name),
                       .st_info = ELF64_ST_INFO(symbol->binding, symbol->type),
                       .st_other = symbol->other,
                       .st_shndx = section ? section->index : symbol->unplaced,
                       .st_value = symbol->place.offset,
                       .st_size = symbol->size};
    if (long_index) entry.st_shndx = SHN_XINDEX;
    symbol->index = writer->symbols->len;
    g_array_append_val(writer->symbols, entry);
    g_array_append_val(writer->long_indexes, long_index);
}

static void list_symbols(writer_t *writer, const object_t *object)
{
    g_array_set_size(writer->symbols, 1);
    g_array_set_size(writer->long_indexes, 1);
    EACH (section_t, section, writer->sections)
        list_symbol(writer, section_start(section));
    EACH (symbol_t, symbol, object->symbols)
        if (!symbol->dropped && symbol->binding == STB_LOCAL && symbol->type != STT_SECTION)
            list_symbol(writer, symbol);
    writer->first_global = writer->symbols->len;
    EACH (symbol_t, symbol, object->symbols)
        if (!symbol->dropped && symbol->binding != STB_LOCAL) list_symbol(writer, symbol);
}

static uint64_t symbol_index(const symbol_t *symbol)
{
    if (!symbol) return 0;
    return symbol->type == STT_SECTION ? symbol->place.section->start->index : symbol->index;
}

static Elf_Scn *new_section(const writer_t *writer)
{
    elf_errno(); // clears it: out of memory, libelf may give a section that has no header
    Elf_Scn *handle = elf_newscn(writer->elf);
    require(handle && !elf_errno());
    return handle;
}

static void fill_section(writer_t *writer, Elf_Scn *handle, Elf64_Shdr header, const void *bytes)
{
    header.sh_offset = writer->file_size;
    if (header.sh_type != SHT_NOBITS && header.sh_size) {
        Elf_Data *data = elf_newdata(handle);
        require(data);
        data->d_buf = (void *)bytes;
        data->d_size = header.sh_size;
        data->d_align = 1;
        writer->file_size += (header.sh_size + FILE_ALIGNMENT - 1) & -(uint64_t)FILE_ALIGNMENT;
    }
    *elf64_getshdr(handle) = header;
}

static void write_relocs(writer_t *writer, const section_t *section, uint32_t name)
{
    Elf64_Rela *entries = JOB_NEW(Elf64_Rela, section->reloc_count), *entry = entries;
    EACH_RELOC (reloc, section) {
        bool by_section = reloc->symbol && reloc->symbol->type == STT_SECTION;
        *entry++ =
            (Elf64_Rela){reloc->offset, ELF64_R_INFO(symbol_index(reloc->symbol), reloc->type),
                         by_section ? (int64_t)reloc_place(reloc).offset : reloc->addend};
    }
    fill_section(writer, new_section(writer),
                 (Elf64_Shdr){.sh_name = name,
                              .sh_type = SHT_RELA,
                              .sh_flags = SHF_INFO_LINK | (section->group ? SHF_GROUP : 0),
                              .sh_size = section->reloc_count * sizeof *entries,
                              .sh_link = SYMBOLS_INDEX,
                              .sh_info = section->index,
                              .sh_addralign = FILE_ALIGNMENT,
                              .sh_entsize = sizeof *entries},
                 entries);
}

static void write_section(writer_t *writer, const section_t *section)
{
    const char *prefix = section->reloc_count ? ".rela" : "";
    uint32_t name = add_name(writer, prefix, section->name);
    Elf64_Shdr header = {.sh_name = name + strlen(prefix),
                         .sh_type = section->type,
                         .sh_flags = section->flags,
                         .sh_size = section->size,
                         .sh_link = section->link ? section->link->index : 0,
                         .sh_addralign = section->alignment,
                         .sh_entsize = section->entry_size};
    if (section->type == SHT_GROUP) {
        header.sh_link = SYMBOLS_INDEX;
        header.sh_info = symbol_index(section->signature);
    }
    fill_section(writer, new_section(writer), header, section->bytes);
    if (section->reloc_count) write_relocs(writer, section, name);
}

static void write_tables(writer_t *writer)
{
    fill_section(writer, elf_getscn(writer->elf, SYMBOLS_INDEX),
                 (Elf64_Shdr){.sh_name = add_name(writer, "", ".symtab"),
                              .sh_type = SHT_SYMTAB,
                              .sh_size = writer->symbols->len * sizeof(Elf64_Sym),
                              .sh_link = NAMES_INDEX,
                              .sh_info = writer->first_global,
                              .sh_addralign = FILE_ALIGNMENT,
                              .sh_entsize = sizeof(Elf64_Sym)},
                 writer->symbols->data);
    if (writer->has_long_indexes)
        fill_section(writer, elf_getscn(writer->elf, LONG_INDEXES_INDEX),
                     (Elf64_Shdr){.sh_name = add_name(writer, "", ".symtab_shndx"),
                                  .sh_type = SHT_SYMTAB_SHNDX,
                                  .sh_size = writer->long_indexes->len * sizeof(uint32_t),
                                  .sh_link = SYMBOLS_INDEX,
                                  .sh_addralign = sizeof(uint32_t),
                                  .sh_entsize = sizeof(uint32_t)},
                     writer->long_indexes->data);
    Elf64_Shdr names = {
        .sh_name = add_name(writer, "", ".strtab"), .sh_type = SHT_STRTAB, .sh_addralign = 1};
    names.sh_size = writer->names->size;
    fill_section(writer, elf_getscn(writer->elf, NAMES_INDEX), names, writer->names->bytes);
}

typedef struct {
    const object_t *object;
    int file;
} output_t;

static void write_output(void *argument)
{
    const object_t *object = ((output_t *)argument)->object;
    int file = ((output_t *)argument)->file;
    elf_version(EV_CURRENT);
    writer_t writer = {.elf = job_own(elf_begin(file, ELF_C_WRITE, NULL), close_elf),
                       .sections = job_list(),
                       .names = &(section_t){.name = ".strtab"},
                       .symbols = job_array(sizeof(Elf64_Sym)),
                       .long_indexes = job_array(sizeof(uint32_t)),
                       .file_size = sizeof(Elf64_Ehdr)};
    Elf64_Ehdr *header = elf64_newehdr(writer.elf);
    require(header);
    add_name(&writer, "", "");
    number_sections(&writer, object);
    list_group_members(&writer);
    list_symbols(&writer, object);
    for (int i = NAMES_INDEX; i < LONG_INDEXES_INDEX + writer.has_long_indexes; i++)
        new_section(&writer);
    EACH (section_t, section, writer.sections)
        write_section(&writer, section);
    write_tables(&writer);

    header->e_ident[EI_DATA] = ELFDATA2LSB;
    header->e_ident[EI_OSABI] = object->os_abi;
    header->e_type = ET_REL;
    header->e_machine = object->cpu->machine;
    header->e_version = EV_CURRENT;
    header->e_shoff = writer.file_size;
    header->e_shstrndx = NAMES_INDEX;
    elf_flagelf(writer.elf, ELF_C_SET, ELF_F_LAYOUT | ELF_F_PERMISSIVE);
    errno = 0;
    require(elf_update(writer.elf, ELF_C_WRITE) >= 0);
}

void write_object(const object_t *object, int file)
{
    job_run_part(write_output, &(output_t){object, file});
}

void write_object_file(const object_t *object, const char *path)
{
    int file = open(path, O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0) job_fail("cannot write %s: %s", path, g_strerror(errno));
    write_object(object, file);
    require(close(file) == 0);
}
