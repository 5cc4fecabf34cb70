// Reads the program headers and dynamic section of a file that the dynamic linker has loaded.
#pragma once

#include <link.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/auxv.h>

typedef struct dl_phdr_info loaded_file_t;

#define EACH_SEGMENT(segment, file, type)                             \
    for (const Elf64_Phdr *segment = (file)->dlpi_phdr;               \
         segment < (file)->dlpi_phdr + (file)->dlpi_phnum; segment++) \
        if (segment->p_type == (type))

static inline const char *segment_start(const loaded_file_t *file, const Elf64_Phdr *segment)
{
    return (const char *)(file->dlpi_addr + segment->p_vaddr);
}

// The dynamic linker gives the program no name.
static inline const char *file_path(const loaded_file_t *file)
{
    return file->dlpi_name[0] ? file->dlpi_name : (const char *)getauxval(AT_EXECFN);
}

static inline bool file_holds(const loaded_file_t *file, const void *address)
{
    EACH_SEGMENT (segment, file, PT_LOAD)
        if ((uintptr_t)address - (uintptr_t)segment_start(file, segment) < segment->p_memsz)
            return true;
    return false;
}

// The next entry with the tag after `previous`, or the first if that is null. Null at the end.
static inline const Elf64_Dyn *dynamic_entry(const loaded_file_t *file, Elf64_Sxword tag,
                                             const Elf64_Dyn *previous)
{
    const Elf64_Dyn *entry = previous ? previous + 1 : NULL;
    if (!previous) {
        EACH_SEGMENT (segment, file, PT_DYNAMIC)
            entry = (const void *)segment_start(file, segment);
    }
    for (; entry && entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == tag) return entry;
    return NULL;
}

// 0 if the file has no entry with the tag.
static inline uint64_t dynamic_number(const loaded_file_t *file, Elf64_Sxword tag)
{
    const Elf64_Dyn *entry = dynamic_entry(file, tag, NULL);
    return entry ? entry->d_un.d_val : 0;
}

// glibc adds the file's base to these entries, unless the dynamic section is read-only.
static inline const void *dynamic_address(const loaded_file_t *file, Elf64_Sxword tag)
{
    uint64_t address = dynamic_number(file, tag);
    if (!address) return NULL;
    return (const void *)(file_holds(file, (void *)address) ? address : address + file->dlpi_addr);
}
