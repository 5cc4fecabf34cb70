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
#define BSD_NAME_MARK "#1/"
#define BSD_INDEX_NAME "__.SYMDEF"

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

// In BSD's format, a long name is "#1/LENGTH", and is the first so many bytes of the member.
static size_t bsd_name_size(const struct ar_hdr *header)
{
    size_t mark = strlen(BSD_NAME_MARK);
    if (memcmp(header->ar_name, BSD_NAME_MARK, mark) != 0) return 0;
    return read_decimal(header->ar_name + mark, sizeof header->ar_name - mark);
}

static bytes_t contents_of(const file_t *archive, const member_t *member)
{
    const struct ar_hdr *header = header_of(archive, member);
    size_t name_size = bsd_name_size(header);
    return (bytes_t){(const char *)(header + 1) + name_size, member->size - name_size};
}

// In GNU's format, a long name is "/OFFSET", in the table of names.
static char *member_name(const struct ar_hdr *header, bytes_t names)
{
    if (bsd_name_size(header)) return g_strndup((const char *)(header + 1), bsd_name_size(header));
    const char *start = header->ar_name, *end = memchr(start, '/', sizeof header->ar_name);
    if (!end) return g_strchomp(g_strndup(start, sizeof header->ar_name));
    if (end != start) return g_strndup(start, end - start);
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
        if (member.size > archive->size - at - sizeof *header ||
            bsd_name_size(header) > member.size)
            return false;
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
        bytes_t contents = contents_of(archive, member);
        if (is_table(header)) {
            if (header->ar_name[1] == '/') names = contents;
            continue;
        }
        g_autofree char *name = member_name(header, names);
        if (!i && g_str_has_prefix(name, BSD_INDEX_NAME)) continue;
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

static G_NORETURN void fail_index(const file_t *archive)
{
    fail("%s: its index is damaged", archive->name);
}

// Returns where the name ends.
static const uint8_t *add_to_index(const file_t *archive, const index_t *index, uint64_t offset,
                                   const uint8_t *name, const uint8_t *end)
{
    const uint8_t *name_end = memchr(name, 0, end - name);
    if (!name_end) fail_index(archive);
    g_array_append_val(index->members, offset);
    g_string_append_len(index->names, (const char *)name, name_end + 1 - name);
    return name_end + 1;
}

static void read_gnu_index(const file_t *archive, const index_t *index, bytes_t table)
{
    const uint8_t *at = table.bytes;
    size_t width = index->width;
    uint64_t count = table.size < width ? UINT64_MAX : read_big_endian(at, width);
    if (count >= table.size / width) fail_index(archive);
    const uint8_t *name = at + (count + 1) * width;
    for (uint64_t i = 1; i <= count; i++)
        name = add_to_index(archive, index, read_big_endian(at + i * width, width), name,
                            at + table.size);
}

// BSD's is the size of a list, that list of pairs (a name's offset and a member's), the size of the
// names, and the names. Numbers are little-endian, as on both of our CPUs.
static void read_bsd_index(const file_t *archive, const index_t *index, bytes_t table)
{
    const uint8_t *at = table.bytes, *end = at + table.size;
    size_t width = index->width;
    uint64_t size = 0;
    if (table.size < 2 * width) fail_index(archive);
    memcpy(&size, at, width);
    if (size > table.size - 2 * width) fail_index(archive);
    const uint8_t *names = at + size + 2 * width;
    for (uint64_t i = 0; i < size / width / 2; i++) {
        uint64_t name = 0, offset = 0;
        memcpy(&name, at + (2 * i + 1) * width, width);
        memcpy(&offset, at + (2 * i + 2) * width, width);
        if (name >= (uint64_t)(end - names)) fail_index(archive);
        add_to_index(archive, index, offset, names + name, end);
    }
}

// Reads the archive's index, and adds its members' labels. The width is 0 if it has no index.
static index_t read_index(const file_t *archive)
{
    const member_t *first = &g_array_index(archive->members, member_t, 0);
    const struct ar_hdr *header = header_of(archive, first);
    g_autofree char *name = member_name(header, (bytes_t){0});
    bool is_bsd = g_str_has_prefix(name, BSD_INDEX_NAME);
    if (!is_bsd && (!is_table(header) || header->ar_name[1] == '/')) return (index_t){0};
    bool is_wide = is_bsd ? g_str_has_prefix(name, BSD_INDEX_NAME "_64")
                          : memcmp(header->ar_name, INDEX_64_NAME, strlen(INDEX_64_NAME)) == 0;
    index_t index = {is_wide ? 8 : 4, g_array_new(false, false, sizeof(uint64_t)),
                     g_string_new("")};
    (is_bsd ? read_bsd_index : read_gnu_index)(archive, &index, contents_of(archive, first));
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

// `name` is for BSD's format, and may be empty.
static void write_member(FILE *copy, struct ar_hdr header, bytes_t name, bytes_t contents,
                         bool is_held)
{
    char size[sizeof header.ar_size + 1];
    g_snprintf(size, sizeof size, "%-10zu", name.size + contents.size);
    memcpy(header.ar_size, size, sizeof header.ar_size);
    fwrite(&header, sizeof header, 1, copy);
    if (!is_held) return;
    if (name.size) fwrite(name.bytes, 1, name.size, copy);
    if (contents.size) fwrite(contents.bytes, 1, contents.size, copy);
    if ((name.size + contents.size) % 2) fputc('\n', copy);
}

// Always in GNU's format, which linkers take even if the members' names are in BSD's.
static void write_index(FILE *copy, const file_t *archive, const index_t *index)
{
    g_autoptr(GString) text = encode_index(archive, index);
    struct ar_hdr header = *(const struct ar_hdr *)(archive->bytes + SARMAG);
    g_autofree char *name = g_strdup_printf("%-16s", index->width == 8 ? INDEX_64_NAME : "/");
    memcpy(header.ar_name, name, sizeof header.ar_name);
    write_member(copy, header, (bytes_t){0}, (bytes_t){text->str, text->len}, true);
}

static void copy_member(FILE *copy, const file_t *archive, const member_t *member,
                        const char *substitute, bool is_held)
{
    const struct ar_hdr *header = header_of(archive, member);
    bytes_t contents = contents_of(archive, member);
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
    write_member(copy, changed, (bytes_t){header + 1, bsd_name_size(header)}, contents,
                 is_held || is_table(header));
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
