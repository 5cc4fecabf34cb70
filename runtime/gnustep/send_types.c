// Searches the images' lists of sends. Nothing is kept: the lists stay in clean memory.
#include "runtime/gnustep/send_types.h"

#include "loader/format/table.h"
#include "loader/process/atomic.h"
#include "loader/process/dynamic.h"
#include "loader/process/images.h"

#include <string.h>

#define EACH_HEADER(header)                                                     \
    for (uint32_t at = 0, count = LOAD(image_count, ACQUIRE); at < count; at++) \
        for (const header_t *header = LOAD(images, ACQUIRE)[at]->header; (header); (header) = NULL)

typedef struct {
    const send_t *first, *end;
} sends_t;

static sends_t find_sends(const header_t *header, SEL sel)
{
    const span_t *span = &header_tail(header)->sends;
    const send_t *all = span_items(span);
    uint32_t low = 0;
    for (uint32_t high = span->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (all[middle].sel < (uint64_t)sel)
            low = middle + 1;
        else
            high = middle;
    }
    sends_t found = {all + low, all + low};
    while (found.end < all + span->count && found.end->sel == (uint64_t)sel)
        found.end++;
    return found;
}

static int find_file(loaded_file_t *file, size_t size, void *context)
{
    (void)size;
    loaded_file_t *found = context;
    if (!file_holds(file, (const void *)found->dlpi_addr)) return 0;
    found->dlpi_addr = file->dlpi_addr;
    found->dlpi_phdr = file->dlpi_phdr;
    found->dlpi_phnum = file->dlpi_phnum;
    return 1;
}

// It has no segments if no file holds the address. The file must stay loaded, as a caller's does.
static loaded_file_t file_at(const void *address)
{
    loaded_file_t file = {.dlpi_addr = (uintptr_t)address};
    dl_iterate_phdr(find_file, &file);
    return file;
}

const char *types_sent_from(SEL sel, const void *caller)
{
    const char *call = (const char *)caller - 1; // the call may be the last instruction of its file
    loaded_file_t file = file_at(call);
    const send_t *found = NULL;
    bool differ = false; // a file may be linked from several images
    EACH_HEADER(header)
    {
        if (!file_holds(&file, header)) continue;
        sends_t sends = find_sends(header, sel);
        for (const send_t *send = sends.first; send < sends.end; send++) {
            const code_range_t *code = rel_follow(&send->code);
            if (code && (uintptr_t)call - (uintptr_t)rel_target(&code->start) < code->size)
                return rel_follow(&send->types);
            if (code) continue;
            differ |= !send->types ||
                      (found && strcmp(rel_target(&found->types), rel_target(&send->types)) != 0);
            if (send->types) found = send;
        }
    }
    return found && !differ ? rel_target(&found->types) : NULL;
}

bool may_be_sent_unrecorded(SEL sel)
{
    EACH_HEADER(header)
    {
        if (!(header_tail(header)->flags & IMAGE_HAS_UNRECORDED_SENDS)) continue;
        table_probe_t probe = table_probe(&header->tables[TABLE_SELECTORS], (uintptr_t)sel);
        if (table_next(&probe)) return true;
    }
    return false;
}

void list_types_sent(SEL sel, list_t *types)
{
    EACH_HEADER(header)
    {
        sends_t sends = find_sends(header, sel);
        for (const send_t *send = sends.first; send < sends.end; send++)
            list_add(types, rel_follow(&send->types));
    }
}
