#include "loader/process/scan.h"

#include "loader/format/note.h"

#include <link.h>
#include <stdlib.h>
#include <sys/auxv.h>

typedef struct {
    scan_mark_t after;
    const void *address;
    scan_t *result;
} search_t;

static const char *segment_start(const struct dl_phdr_info *file, const Elf64_Phdr *segment)
{
    return (const char *)(file->dlpi_addr + segment->p_vaddr);
}

#define EACH_SEGMENT(segment, file, type)                             \
    for (const Elf64_Phdr *segment = (file)->dlpi_phdr;               \
         segment < (file)->dlpi_phdr + (file)->dlpi_phnum; segment++) \
        if (segment->p_type == (type))

static bool holds(const struct dl_phdr_info *file, const void *address)
{
    EACH_SEGMENT (segment, file, PT_LOAD)
        if ((uintptr_t)address - (uintptr_t)segment_start(file, segment) < segment->p_memsz)
            return true;
    return false;
}

static const void *elf_header(const struct dl_phdr_info *file)
{
    EACH_SEGMENT (segment, file, PT_LOAD)
        return segment_start(file, segment) - segment->p_offset;
    return NULL;
}

static bool stays_loaded(const struct dl_phdr_info *file)
{
    if (!file->dlpi_name[0]) return true;
    EACH_SEGMENT (segment, file, PT_DYNAMIC)
        for (const Elf64_Dyn *entry = (const void *)segment_start(file, segment); entry->d_tag;
             entry++)
            if (entry->d_tag == DT_FLAGS_1) return entry->d_un.d_val & DF_1_NODELETE;
    return false;
}

static bool add(scan_t *result, const struct dl_phdr_info *file, const header_t *header)
{
    image_t *images = reallocarray(result->images, result->count + 1, sizeof *images);
    if (!images) return false;
    const char *path = file->dlpi_name[0] ? file->dlpi_name : (const char *)getauxval(AT_EXECFN);
    images[result->count++] =
        (image_t){header, path, elf_header(file), .pinned = stays_loaded(file)};
    result->images = images;
    return true;
}

static int visit(struct dl_phdr_info *file, size_t size, void *context)
{
    (void)size;
    search_t *search = context;
    scan_mark_t *mark = &search->result->mark;
    mark->closed = file->dlpi_subs;
    if (mark->files++ < search->after.files && mark->closed == search->after.closed) return 0;
    if (search->address && !holds(file, search->address)) return 0;

    EACH_SEGMENT (segment, file, PT_NOTE) {
        const char *cursor = segment_start(file, segment), *end = cursor + segment->p_memsz;
        for (const outer_t *header; (header = note_next(&cursor, end));)
            if (!add(search->result, file, rel_follow(header))) return 1;
    }
    return 0;
}

bool scan_files(scan_mark_t after, const void *address, scan_t *result)
{
    *result = (scan_t){0};
    return dl_iterate_phdr(visit, &(search_t){after, address, result}) == 0;
}
