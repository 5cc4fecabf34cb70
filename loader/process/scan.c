// Walks the loaded files, and reads the ELF notes that lead to their images.
#include "loader/process/scan.h"

#include "loader/format/note.h"
#include "loader/process/dynamic.h"

#include <stdlib.h>

// A process may have several copies of libobjro, each private to a plug-in. An image belongs to
// the copy whose variable its file is bound to. The static name always means this copy's.
static const char this_runtime = 1;
extern const char exported_runtime __asm__(FORMAT_RUNTIME_SYMBOL)
    __attribute__((alias("this_runtime"), visibility("default")));

typedef struct {
    scan_mark_t after;
    const void *address;
    scan_t *result;
    const loaded_file_t *file; // the one being visited
} search_t;

static const void *elf_header(const loaded_file_t *file)
{
    EACH_SEGMENT (segment, file, PT_LOAD)
        return segment_start(file, segment) - segment->p_offset;
    return NULL;
}

static linked_file_t as_linked(const loaded_file_t *file)
{
    return (linked_file_t){file->dlpi_phdr, file->dlpi_phnum, file->dlpi_addr, true};
}

static bool is_for_another_runtime(const linked_file_t *file, const noted_image_t *image)
{
    const char *runtime = NULL; // also while the dynamic linker has yet to fill in the slot
    const char *slot = image->runtime ? linked_bytes(file, image->runtime, sizeof runtime) : NULL;
    if (slot) memcpy(&runtime, slot, sizeof runtime);
    return runtime && runtime != &this_runtime;
}

// An image that is passed over as damaged is reported when its constructor runs.
static bool add_image(void *context, const noted_image_t *image)
{
    const search_t *search = context;
    const loaded_file_t *file = search->file;
    linked_file_t linked = as_linked(file);
    if (!image || image->header % FORMAT_ALIGNMENT || is_for_another_runtime(&linked, image))
        return true;
    const header_t *header = (const void *)linked_bytes(&linked, image->header, sizeof *header);
    if (!header || !linked_bytes(&linked, image->header, header->size)) return true;

    scan_t *result = search->result;
    image_t *images = reallocarray(result->images, result->count + 1, sizeof *images);
    if (!images) return false;
    bool is_program = !file->dlpi_name[0];
    images[result->count++] =
        (image_t){header, file_path(file), elf_header(file),
                  .pinned = is_program || dynamic_number(file, DT_FLAGS_1) & DF_1_NODELETE};
    result->images = images;
    return true;
}

static int visit_file(struct dl_phdr_info *file, size_t size, void *context)
{
    (void)size;
    search_t *search = context;
    scan_mark_t *mark = &search->result->mark;
    mark->closed = file->dlpi_subs;
    if (mark->files++ < search->after.files && mark->closed == search->after.closed) return 0;
    if (search->address && !file_holds(file, search->address)) return 0;
    search->file = file;
    linked_file_t linked = as_linked(file);
    return !each_noted_image(&linked, add_image, search);
}

bool scan_files(scan_mark_t after, const void *address, scan_t *result)
{
    *result = (scan_t){0};
    return dl_iterate_phdr(visit_file, &(search_t){after, address, .result = result}) == 0;
}
