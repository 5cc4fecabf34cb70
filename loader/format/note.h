// Finds images through the ELF notes that point at their headers.
#pragma once

#include "loader/format/section.h"

#include <elf.h>
#include <string.h>

// The descriptor of the next objro note in [*cursor, end), or null. Both ends are 4-aligned.
// Fields are padded to 4 whatever the segment says, since mold says 8 for ours. That also suits
// GNU property notes, whose sizes are multiples of 8 anyway.
static inline const outer_t *note_next(const char **cursor, const char *end)
{
    while ((size_t)(end - *cursor) >= sizeof(Elf64_Nhdr)) {
        const Elf64_Nhdr *note = (const void *)*cursor;
        const char *name = (const char *)(note + 1);
        size_t name_size = ((size_t)note->n_namesz + 3) & ~(size_t)3;
        size_t size = name_size + (((size_t)note->n_descsz + 3) & ~(size_t)3);
        if (size > (size_t)(end - name)) break;
        // A linker may put zeros between notes of different alignment.
        *cursor = note->n_namesz ? name + size : *cursor + 4;
        if (note->n_type == FORMAT_NOTE_TYPE && note->n_descsz == sizeof(outer_t) &&
            note->n_namesz == sizeof FORMAT_NOTE_NAME &&
            memcmp(name, FORMAT_NOTE_NAME, sizeof FORMAT_NOTE_NAME) == 0)
            return (const void *)(name + name_size);
    }
    return NULL;
}
