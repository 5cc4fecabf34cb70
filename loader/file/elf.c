// Bounded looks into a file's ELF structures, and the errors that name the file.
#include "loader/file/file.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool file_error(const char *path, objro_error_t *error, objro_error_code_t code, const char *format,
                ...)
{
    if (!error) return false;
    error->code = code;
    // A long path loses its start, so that the cause always fits.
    size_t length = strlen(path), most = sizeof error->message / 2;
    int used = snprintf(error->message, sizeof error->message, "%s%s: ", length > most ? "..." : "",
                        length > most ? path + length - most : path);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message + used, sizeof error->message - used, format, arguments);
    va_end(arguments);
    for (char *c = error->message; *c; c++)
        if ((unsigned char)*c < ' ' || *c == '\x7f') *c = '?';
    return false;
}

const void *file_range(const objro_file_t *file, uint64_t offset, uint64_t size)
{
    return offset <= file->size && size <= file->size - offset ? file->bytes + offset : NULL;
}

// Not elf_strptr, which may search the whole table for a NUL on each call.
static const char *table_string(const objro_file_t *file, size_t table, uint64_t offset)
{
    const Elf64_Shdr *strings = elf64_getshdr(elf_getscn(file->elf, table));
    if (!strings || offset >= strings->sh_size) return "";
    const char *text = file_range(file, strings->sh_offset, strings->sh_size);
    return text && !text[strings->sh_size - 1] ? text + offset : "";
}

const char *file_section_name(const objro_file_t *file, const Elf64_Shdr *section)
{
    size_t names;
    return elf_getshdrstrndx(file->elf, &names) ? "" : table_string(file, names, section->sh_name);
}

Elf_Scn *file_section(const objro_file_t *file, Elf_Scn *after, const char *name)
{
    while ((after = elf_nextscn(file->elf, after))) {
        const Elf64_Shdr *section = elf64_getshdr(after);
        if (section && strcmp(file_section_name(file, section), name) == 0) break;
    }
    return after;
}

void file_each_undefined(const objro_file_t *file, uint32_t table_type,
                         void (*visit)(const char *name, void *context), void *context)
{
    for (Elf_Scn *at = NULL; (at = elf_nextscn(file->elf, at));) {
        const Elf64_Shdr *table = elf64_getshdr(at);
        if (!table || table->sh_type != table_type) continue;
        const Elf64_Sym *symbols = file_range(file, table->sh_offset, table->sh_size);
        if (!symbols || table->sh_offset % _Alignof(Elf64_Sym)) return;
        for (size_t i = 1; i < table->sh_size / sizeof *symbols; i++)
            if (symbols[i].st_shndx == SHN_UNDEF)
                visit(table_string(file, table->sh_link, symbols[i].st_name), context);
        return;
    }
}

const Elf64_Phdr *segment_holding(const Elf64_Phdr *segments, size_t count, uint64_t address,
                                  uint64_t size)
{
    for (const Elf64_Phdr *segment = segments; count--; segment++) {
        uint64_t offset = address - segment->p_vaddr;
        if (segment->p_type == PT_LOAD && address >= segment->p_vaddr &&
            offset < segment->p_memsz && size <= segment->p_memsz - offset)
            return segment;
    }
    return NULL;
}

const char *file_at_address(const objro_file_t *file, uint64_t address, size_t *room)
{
    const Elf64_Phdr *segment = segment_holding(file->segments, file->segment_count, address, 1);
    if (!segment || address - segment->p_vaddr >= segment->p_filesz) return NULL;
    *room = segment->p_filesz - (address - segment->p_vaddr);
    return file->bytes + segment->p_offset + (address - segment->p_vaddr);
}

const char *machine_name(uint32_t machine)
{
    return machine == EM_X86_64 ? "x86-64" : machine == EM_AARCH64 ? "AArch64" : NULL;
}
