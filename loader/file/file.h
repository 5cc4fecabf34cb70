// An open file: its bytes, its ELF headers, and where its images are.
#pragma once

#include "loader/format/section.h"

#include <libelf.h>
#include <objro/loader.h>

// An image whose header is checked: the header's spans lie inside it, and its tables can be probed.
typedef struct {
    const header_t *header;
    uint64_t address;   // of the header, as linked
    size_t first_class; // how many classes the images before it hold
} view_t;

// The linked address that a field of the image refers to. Nothing is read there.
static inline uint64_t view_target(const view_t *view, const outer_t *field)
{
    return view->address + (uint64_t)((const char *)field - (const char *)view->header + *field);
}

struct objro_file {
    char *path;
    const char *bytes;
    size_t size;
    bool is_mapped;
    Elf *elf;                   // null for a bare section
    const Elf64_Ehdr *ehdr;     // likewise
    const Elf64_Phdr *segments; // null unless the file is linked
    size_t segment_count;
    view_t *views; // in the order of their bytes
    size_t view_count, class_count, image_bytes;
    void *library; // once loaded
    uintptr_t load_bias;
};

// Like objro_file_open, for bytes that outlive the file and are aligned to FORMAT_ALIGNMENT.
objro_file_t *file_open_bytes(const char *path, const void *bytes, size_t size,
                              objro_error_t *error);

// Fills in `error`, with the path first. Returns false.
__attribute__((format(printf, 4, 5))) bool file_error(const char *path, objro_error_t *error,
                                                      objro_error_code_t code, const char *format,
                                                      ...);

// Null if the range is not inside the file.
const void *file_range(const objro_file_t *file, uint64_t offset, uint64_t size);

// The next section of this name after `after`, which may be null.
Elf_Scn *file_section(const objro_file_t *file, Elf_Scn *after, const char *name);
// Never null.
const char *file_section_name(const objro_file_t *file, const Elf64_Shdr *section);

// The loadable segment whose memory holds the range, or null.
const Elf64_Phdr *segment_holding(const Elf64_Phdr *segments, size_t count, uint64_t address,
                                  uint64_t size);
// The file's bytes for a linked address and how many follow in its segment, or null.
const char *file_at_address(const objro_file_t *file, uint64_t address, size_t *room);

// The image that holds a checked record.
const view_t *file_view_of(const objro_file_t *file, const void *record);

// Calls `visit` with each undefined symbol of a SHT_SYMTAB or SHT_DYNSYM table.
void file_each_undefined(const objro_file_t *file, uint32_t table_type,
                         void (*visit)(const char *name, void *context), void *context);

const char *machine_name(uint32_t machine);

// Each fills in `error` with what the file is instead, and returns false.
bool explain_not_elf(const objro_file_t *file, objro_error_t *error);
bool explain_no_section(const objro_file_t *file, objro_error_t *error);
