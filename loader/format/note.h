// Finds a linked file's images through its ELF notes, whether it is running or only being read.
//
// A note's references count from the note itself, and patchelf moves notes to make room. So each
// note also leads to the image's entry in .init_array, which no tool moves and which the dynamic
// section locates. That shows how far the notes have moved. Nothing is followed unchecked.
#pragma once

#include "loader/format/section.h"

#include <elf.h>
#include <string.h>

#define FORMAT_NOTE_NAME "objro"
// A variable that libobjro exports. Its address tells one copy of the library from another.
#define FORMAT_RUNTIME_SYMBOL "objro_runtime"

enum {
    NOTE_TO_HEADER = 1,  // an outer_t to the header. Only images of objro 0.1 have this
    NOTE_TO_LOCATOR = 2, // a note_t
};

typedef struct {
    outer_t locator;     // locator_t
    outer_t constructor; // the entry in .init_array
} note_t;

// In read-only data, where it stays put.
typedef struct {
    outer_t constructor; // as in the note, which shows that the two belong together
    outer_t header;
    outer_t runtime; // a slot that holds the address of FORMAT_RUNTIME_SYMBOL
} locator_t;

typedef struct {
    const Elf64_Phdr *segments;
    size_t segment_count;
    uintptr_t base; // its load bias if it is running; or where its bytes are
    bool is_running;
} linked_file_t;

// Addresses here are as linked.
typedef struct {
    uint64_t header;
    uint64_t runtime; // 0 if the note does not say
} noted_image_t;

#define EACH_LINKED_SEGMENT(segment, file, type)                            \
    for (const Elf64_Phdr *segment = (file)->segments;                      \
         (segment) < (file)->segments + (file)->segment_count; (segment)++) \
        if ((segment)->p_type == (type))

static inline const char *segment_bytes(const linked_file_t *file, const Elf64_Phdr *segment)
{
    return (const char *)(file->base + (file->is_running ? segment->p_vaddr : segment->p_offset));
}

// Null unless a readable segment has `size` bytes there.
static inline const char *linked_bytes(const linked_file_t *file, uint64_t address, uint64_t size)
{
    EACH_LINKED_SEGMENT(segment, file, PT_LOAD)
    {
        uint64_t offset = address - segment->p_vaddr;
        if (segment->p_flags & PF_R && offset < segment->p_filesz &&
            size <= segment->p_filesz - offset)
            return segment_bytes(file, segment) + offset;
    }
    return NULL;
}

// The value of an entry of the dynamic section, or 0.
static inline uint64_t linked_dynamic_value(const linked_file_t *file, int64_t tag)
{
    EACH_LINKED_SEGMENT(segment, file, PT_DYNAMIC)
    {
        const char *bytes = linked_bytes(file, segment->p_vaddr, segment->p_filesz);
        Elf64_Dyn entry;
        for (size_t i = 0; bytes && i < segment->p_filesz / sizeof entry; i++) {
            memcpy(&entry, bytes + i * sizeof entry, sizeof entry);
            if (entry.d_tag == tag) return entry.d_un.d_val;
            if (entry.d_tag == DT_NULL) break;
        }
        break;
    }
    return 0;
}

// Where the outer_t `member` leads, in a copy of a record that has that address.
#define OUTER_TARGET(address, record, member) \
    ((address) + offsetof(__typeof__(record), member) + (record).member)

// Follows a note as if its descriptor were at `address`. Returns false if that leads to no image.
static inline bool note_follow(const linked_file_t *file, uint32_t type, note_t note,
                               uint64_t address, noted_image_t *image)
{
    uint64_t target = OUTER_TARGET(address, note, locator);
    if (type == NOTE_TO_HEADER) {
        const char *magic = linked_bytes(file, target, sizeof FORMAT_MAGIC);
        *image = (noted_image_t){target, 0};
        return magic && memcmp(magic, FORMAT_MAGIC, sizeof FORMAT_MAGIC) == 0;
    }
    locator_t locator;
    const char *bytes = linked_bytes(file, target, sizeof locator);
    if (!bytes) return false;
    memcpy(&locator, bytes, sizeof locator);
    *image = (noted_image_t){OUTER_TARGET(target, locator, header),
                             OUTER_TARGET(target, locator, runtime)};
    return OUTER_TARGET(target, locator, constructor) == OUTER_TARGET(address, note, constructor);
}

// The address of the file's first header, by a search of all read-only bytes; or 0.
static inline uint64_t search_for_header(const linked_file_t *file)
{
    EACH_LINKED_SEGMENT(segment, file, PT_LOAD)
    {
        if ((segment->p_flags & (PF_R | PF_W)) != PF_R) continue;
        header_t header;
        for (uint64_t at = -segment->p_vaddr % FORMAT_ALIGNMENT;
             at + sizeof header <= segment->p_filesz; at += FORMAT_ALIGNMENT) {
            memcpy(&header, segment_bytes(file, segment) + at, offsetof(header_t, size));
            if (memcmp(header.magic, FORMAT_MAGIC, sizeof header.magic) == 0 && header.version == 1)
                return segment->p_vaddr + at;
        }
    }
    return 0;
}

// The address that the descriptor of a file's first note had when it was linked.
static inline uint64_t note_origin(const linked_file_t *file, uint32_t type, note_t note,
                                   uint64_t address)
{
    noted_image_t image;
    if (note_follow(file, type, note, address, &image)) return address;
    if (type == NOTE_TO_HEADER) return search_for_header(file) - note.locator;
    uint64_t start = linked_dynamic_value(file, DT_INIT_ARRAY),
             size = linked_dynamic_value(file, DT_INIT_ARRAYSZ);
    if (!linked_bytes(file, start, size)) return address;
    for (uint64_t entry = start; entry - start < size; entry += sizeof(uint64_t)) {
        uint64_t origin = entry - OUTER_TARGET((uint64_t)0, note, constructor);
        if (note_follow(file, type, note, origin, &image)) return origin;
    }
    return address;
}

// The descriptor of the next objro note in [*cursor, end), or null. Both ends are 4-aligned.
// Fields are padded to 4 whatever the segment says, since mold says 8 for ours. That also suits
// GNU property notes, whose sizes are multiples of 8 anyway.
static inline const char *note_next(const char **cursor, const char *end, uint32_t *type,
                                    note_t *descriptor)
{
    while ((size_t)(end - *cursor) >= sizeof(Elf64_Nhdr)) {
        const Elf64_Nhdr *note = (const void *)*cursor;
        const char *name = (const char *)(note + 1);
        size_t name_size = ((size_t)note->n_namesz + 3) & ~(size_t)3;
        size_t size = name_size + (((size_t)note->n_descsz + 3) & ~(size_t)3);
        if (note->n_namesz && size > (size_t)(end - name)) break;
        // A linker may put zeros between notes of different alignment.
        *cursor = note->n_namesz ? name + size : *cursor + 4;
        *type = note->n_type;
        bool is_known = (*type == NOTE_TO_HEADER && note->n_descsz == sizeof(outer_t)) ||
                        (*type == NOTE_TO_LOCATOR && note->n_descsz == sizeof(note_t));
        if (!is_known || note->n_namesz != sizeof FORMAT_NOTE_NAME ||
            memcmp(name, FORMAT_NOTE_NAME, sizeof FORMAT_NOTE_NAME) != 0)
            continue;
        memcpy(descriptor, name + name_size, note->n_descsz);
        return name + name_size;
    }
    return NULL;
}

// Calls `visit` for each note, with a null image if it leads nowhere, until that returns false.
// Returns whether it never did. A file that is being read must hold all of its segments' bytes.
static inline bool each_noted_image(const linked_file_t *file,
                                    bool (*visit)(void *context, const noted_image_t *),
                                    void *context)
{
    bool is_first = true;
    uint64_t shift = 0; // all of the notes are in one section, and so move together
    EACH_LINKED_SEGMENT(segment, file, PT_NOTE)
    {
        const char *start = segment_bytes(file, segment), *cursor = start, *at;
        if ((uintptr_t)start % _Alignof(Elf64_Nhdr) || !segment->p_filesz ||
            (file->is_running && !linked_bytes(file, segment->p_vaddr, segment->p_filesz)))
            continue;
        uint32_t type;
        for (note_t note = {0};
             (at = note_next(&cursor, start + segment->p_filesz, &type, &note));) {
            uint64_t address = segment->p_vaddr + (uint64_t)(at - start);
            if (is_first) shift = note_origin(file, type, note, address) - address;
            is_first = false;
            noted_image_t image;
            if (!visit(context,
                       note_follow(file, type, note, address + shift, &image) ? &image : NULL))
                return false;
        }
    }
    return true;
}
