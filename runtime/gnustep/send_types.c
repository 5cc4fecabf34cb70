// Searches the images' lists of sends. Nothing is kept: the lists stay in clean memory.
#include "runtime/gnustep/send_types.h"

#include "loader/format/table.h"
#include "loader/process/atomic.h"
#include "loader/process/images.h"

#include <dlfcn.h>
#include <string.h>

static const header_t *header_at(uint32_t index)
{
    return index < LOAD(image_count, ACQUIRE) ? LOAD(images, ACQUIRE)[index]->header : NULL;
}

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

// Null if no file holds the address. Unlike dl_iterate_phdr, this takes no lock.
static const struct link_map *file_at(const void *address)
{
    struct dl_find_object found;
    return _dl_find_object((void *)address, &found) == 0 ? found.dlfo_link_map : NULL;
}

// The record for the call's own source file, or else for the rest of the image; or null.
static const send_t *find_send(const header_t *header, SEL sel, const char *call)
{
    sends_t sends = find_sends(header, sel);
    for (const send_t *send = sends.first; send < sends.end; send++) {
        const code_range_t *code = rel_follow(&send->code);
        if (!code || (uintptr_t)call - (uintptr_t)rel_target(&code->start) < code->size)
            return send;
    }
    return NULL;
}

// A send that has no record may be a tail call, and then seems to come from its caller's caller.
static bool may_send_unrecorded(const header_t *header, SEL sel)
{
    if (!(header_tail(header)->flags & IMAGE_HAS_UNRECORDED_SENDS)) return false;
    table_probe_t probe = table_probe(&header->tables[TABLE_SELECTORS], (uintptr_t)sel);
    return table_next(&probe);
}

// A file may be linked from several images. Then only a range of code tells whose the call is.
sent_t types_sent_from(SEL sel, const void *caller)
{
    const char *call = (const char *)caller - 1; // the call may be the last instruction of its file
    const struct link_map *file = file_at(call);
    const send_t *in_range = NULL;
    const char *types = NULL;
    bool differ = false, is_sure = true;
    const header_t *header;
    for (uint32_t i = 0; (header = header_at(i)); i++) {
        is_sure &= !may_send_unrecorded(header, sel);
        bool has_cast_sends = header_tail(header)->flags & IMAGE_HAS_CAST_SENDS;
        const send_t *send = find_send(header, sel, call);
        if ((!send && !has_cast_sends) || file_at(header) != file) continue;
        is_sure &= !has_cast_sends;
        if (!send) continue;
        if (send->code) in_range = send;
        differ |= !send->types || (types && strcmp(types, rel_target(&send->types)) != 0);
        types = rel_follow(&send->types);
    }
    types = in_range ? rel_follow(&in_range->types) : differ ? NULL : types;
    return (sent_t){types, types && is_sure};
}

void list_types_sent(SEL sel, list_t *types)
{
    const header_t *header;
    for (uint32_t i = 0; (header = header_at(i)); i++) {
        sends_t sends = find_sends(header, sel);
        for (const send_t *send = sends.first; send < sends.end; send++)
            list_add(types, rel_follow(&send->types));
    }
}
