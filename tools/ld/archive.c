// Static archives. libelf cannot read the thin ones, which Meson makes, nor write any.
#include "tools/ld/file.h"

#include "tools/support/report.h"

#include <ar.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define THIN_MAGIC "!<thin>\n"
#define INDEX_64_NAME "/SYM64/"

typedef struct {
    const void *bytes;
    size_t size;
} bytes_t;

static uint64_t read_decimal(const char *field, size_t width)
{
    g_autofree char *text = g_strndup(field, width);
    return g_ascii_strtoull(text, NULL, 10);
}

static const struct ar_hdr *header_of(const file_t *archive, const member_t *member)
{
    return (const void *)(archive->bytes + member->offset);
}

// The index of symbols, or the table of long names.
static bool is_table(const struct ar_hdr *header)
{
    return header->ar_name[0] == '/' && !g_ascii_isdigit(header->ar_name[1]);
}

// A long name is "/OFFSET", in the table of names.
static char *member_name(const struct ar_hdr *header, bytes_t names)
{
    const char *start = header->ar_name, *end = memchr(start, '/', sizeof header->ar_name);
    if (end != start) return g_strndup(start, end ? (size_t)(end - start) : sizeof header->ar_name);
    uint64_t offset = read_decimal(start + 1, sizeof header->ar_name - 1);
    if (offset >= names.size) return g_strdup("");
    start = (const char *)names.bytes + offset;
    end = memmem(start, names.size - offset, "/\n", 2);
    return g_strndup(start, end ? end - start : 0);
}

static bool split_archive(file_t *archive, GArray *members)
{
    for (size_t at = SARMAG; at < archive->size; at += at % 2) {
        const struct ar_hdr *header = (const void *)(archive->bytes + at);
        if (archive->size - at < sizeof *header) return false;
        member_t member = {.offset = at,
                           .size = read_decimal(header->ar_size, sizeof header->ar_size)};
        if (archive->is_thin && !is_table(header)) member.size = 0;
        if (member.size > archive->size - at - sizeof *header) return false;
        g_array_append_val(members, member);
        at += sizeof *header + member.size;
    }
    return true;
}

static file_t *open_member(const file_t *archive, const char *name, bytes_t contents)
{
    if (!archive->is_thin)
        return add_member(g_strdup_printf("%s(%s)", archive->name, name), contents.bytes,
                          contents.size);
    g_autofree char *folder = g_path_get_dirname(archive->name);
    g_autofree char *path = g_build_filename(g_path_is_absolute(name) ? "" : folder, name, NULL);
    return open_file(path);
}

static int compare_offsets(const void *a, const void *b)
{
    size_t left = ((const member_t *)a)->offset, right = ((const member_t *)b)->offset;
    return (left > right) - (left < right);
}

// Null if no header is at that offset.
static const member_t *member_at(const file_t *archive, size_t offset)
{
    const GArray *all = archive->members;
    if (!all->len) return NULL;
    return bsearch(&(member_t){.offset = offset}, all->data, all->len, sizeof(member_t),
                   compare_offsets);
}

// Where a thin archive names a full one, the name is followed by ":OFFSET", of a member in that.
static void find_nested(member_t *member, const struct ar_hdr *header)
{
    const char *colon = memchr(header->ar_name, ':', sizeof header->ar_name);
    if (colon)
        member->nested =
            member_at(member->file, read_decimal(colon + 1, header->ar_date - (colon + 1)));
    member->file = member->nested ? member->nested->file : NULL;
}

bool read_archive(file_t *archive)
{
    if (archive->size < SARMAG) return false;
    archive->is_thin = memcmp(archive->bytes, THIN_MAGIC, SARMAG) == 0;
    if (!archive->is_thin && memcmp(archive->bytes, ARMAG, SARMAG) != 0) return false;
    g_autoptr(GArray) members = g_array_new(false, false, sizeof(member_t));
    if (!split_archive(archive, members)) return false;

    archive->members = g_array_ref(members);
    bytes_t names = {0};
    for (guint i = 0; i < members->len; i++) {
        member_t *member = &g_array_index(members, member_t, i);
        const struct ar_hdr *header = header_of(archive, member);
        bytes_t contents = {header + 1, member->size};
        if (is_table(header)) {
            if (header->ar_name[1] == '/') names = contents;
            continue;
        }
        g_autofree char *name = member_name(header, names);
        member->file = open_member(archive, name, contents);
        if (member->file && member->file->members) find_nested(member, header);
        if (!member->file) continue;
        member->file->is_member = true;
        archive->traits |= member->file->traits & ~IS_SHARED;
        archive->machine = MAX(archive->machine, member->file->machine);
    }
    return true;
}

// An index is a count, that many members' offsets, and as many names. Numbers are big-endian.
typedef struct {
    size_t width;    // of a number
    GArray *members; // for each symbol, its member's offset in the original; uint64_t
    GString *names;
} index_t;

static uint64_t read_big_endian(const uint8_t *bytes, size_t width)
{
    uint64_t number = 0;
    while (width--)
        number = number << 8 | *bytes++;
    return number;
}

static void append_big_endian(GString *text, uint64_t number, size_t width)
{
    while (width--)
        g_string_append_c(text, (char)(number >> 8 * width));
}

// Reads the archive's index, and adds its members' labels. The width is 0 if it has no index.
static index_t read_index(const file_t *archive)
{
    const member_t *first = &g_array_index(archive->members, member_t, 0);
    const struct ar_hdr *header = header_of(archive, first);
    if (!is_table(header) || header->ar_name[1] == '/') return (index_t){0};
    index_t index = {memcmp(header->ar_name, INDEX_64_NAME, strlen(INDEX_64_NAME)) ? 4 : 8,
                     g_array_new(false, false, sizeof(uint64_t)), g_string_new("")};
    const uint8_t *at = (const uint8_t *)(header + 1), *end = at + first->size;
    uint64_t count = first->size < index.width ? UINT64_MAX : read_big_endian(at, index.width);
    if (count >= first->size / index.width) fail("%s: its index is damaged", archive->name);

    const uint8_t *name = at + (count + 1) * index.width;
    for (uint64_t i = 1; i <= count; i++) {
        const uint8_t *name_end = memchr(name, 0, end - name);
        if (!name_end) fail("%s: its index is damaged", archive->name);
        uint64_t offset = read_big_endian(at + i * index.width, index.width);
        g_array_append_val(index.members, offset);
        g_string_append_len(index.names, (const char *)name, name_end + 1 - name);
        name = name_end + 1;
    }
    for (const member_t *member = first; member < first + archive->members->len; member++) {
        if (!member->file || !member->file->label) continue;
        uint64_t offset = member->offset;
        g_array_append_val(index.members, offset);
        g_string_append_len(index.names, member->file->label,
                            (gssize)strlen(member->file->label) + 1);
    }
    return index;
}

static GString *encode_index(const file_t *archive, const index_t *index)
{
    GString *text = g_string_new("");
    append_big_endian(text, index->members->len, index->width);
    for (guint i = 0; i < index->members->len; i++) {
        const member_t *member = member_at(archive, g_array_index(index->members, uint64_t, i));
        size_t new = member ? member->copy_offset : 0;
        if (index->width == 4 && new > UINT32_MAX)
            fail("%s: would pass the limit of 4 GiB for its kind of index", archive->name);
        append_big_endian(text, new, index->width);
    }
    return g_string_append_len(text, index->names->str, (gssize)index->names->len);
}

static void write_member(FILE *copy, struct ar_hdr header, bytes_t contents, bool is_held)
{
    char size[sizeof header.ar_size + 1];
    g_snprintf(size, sizeof size, "%-10zu", contents.size);
    memcpy(header.ar_size, size, sizeof header.ar_size);
    fwrite(&header, sizeof header, 1, copy);
    if (!is_held || !contents.size) return;
    fwrite(contents.bytes, 1, contents.size, copy);
    if (contents.size % 2) fputc('\n', copy);
}

static void write_index(FILE *copy, const file_t *archive, const index_t *index)
{
    g_autoptr(GString) text = encode_index(archive, index);
    write_member(copy, *(const struct ar_hdr *)(archive->bytes + SARMAG),
                 (bytes_t){text->str, text->len}, true);
}

static void copy_member(FILE *copy, const file_t *archive, const member_t *member,
                        const char *substitute, bool is_held)
{
    const struct ar_hdr *header = header_of(archive, member);
    bytes_t contents = {header + 1, member->size};
    g_autofree void *text = substitute ? (void *)read_whole(substitute, &contents.size) : NULL;
    if (substitute)
        contents.bytes = text;
    else if (member->file)
        contents = (bytes_t){member->file->bytes, member->file->size};
    struct ar_hdr changed = *header;
    if (member->nested) {
        uint64_t name = read_decimal(header->ar_name + 1, sizeof header->ar_name - 1);
        size_t offset = member->nested->copy_offset ?: member->nested->offset;
        g_autofree char *field = g_strdup_printf("/%" G_GUINT64_FORMAT ":%-16zu", name, offset);
        memcpy(changed.ar_name, field, sizeof changed.ar_name);
    }
    write_member(copy, changed, contents, is_held || is_table(header));
}

void write_archive(const file_t *archive, GHashTable *substitutes, bool holds_members,
                   const char *path)
{
    holds_members |= !archive->is_thin;
    FILE *copy = fopen(path, "wbe");
    if (!copy) fail("cannot write %s: %s", path, g_strerror(errno));
    fputs(holds_members ? ARMAG : THIN_MAGIC, copy);
    // The index comes first, so it is written twice: the second time with the members' offsets.
    index_t index = read_index(archive);
    if (index.width) write_index(copy, archive, &index);
    for (guint i = index.width ? 1 : 0; i < archive->members->len; i++) {
        member_t *member = &g_array_index(archive->members, member_t, i);
        member->copy_offset = ftell(copy);
        copy_member(copy, archive, member, g_hash_table_lookup(substitutes, member->file),
                    holds_members);
    }
    if (index.width && fseek(copy, SARMAG, SEEK_SET) == 0) {
        write_index(copy, archive, &index);
        g_array_unref(index.members);
        g_string_free(index.names, true);
    }
    if (ferror(copy) | fclose(copy)) fail("cannot write %s: %s", path, g_strerror(errno));
}
