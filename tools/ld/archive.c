// Static archives. libelf cannot read the thin ones, which Meson makes, nor write any.
#include "tools/ld/file.h"

#include "tools/support/input.h"
#include "tools/support/output.h"
#include "tools/support/report.h"

#include <ar.h>
#include <string.h>

#define THIN_MAGIC "!<thin>\n"

typedef struct {
    const char *bytes;
    size_t size;
} names_t;

static G_NORETURN void fail_damaged(const file_t *archive)
{
    fail("%s: truncated or damaged archive", archive->name);
}

static uint64_t read_decimal(const char *field, size_t width)
{
    g_autofree char *text = g_strndup(field, width);
    return g_ascii_strtoull(text, NULL, 10);
}

static char *member_name(const file_t *archive, const struct ar_hdr *header, names_t names)
{
    const char *start = header->ar_name, *end = memchr(start, '/', sizeof header->ar_name);
    if (end != start) return g_strndup(start, end ? (size_t)(end - start) : sizeof header->ar_name);
    uint64_t offset = read_decimal(start + 1, sizeof header->ar_name - 1);
    if (offset >= names.size) fail_damaged(archive);
    start = names.bytes + offset;
    if (!(end = memmem(start, names.size - offset, "/\n", 2))) fail_damaged(archive);
    return g_strndup(start, end - start);
}

// `bytes` is null in a thin archive.
static file_t *add_member(file_t *archive, const char *name, uint8_t *bytes, size_t size)
{
    file_t *member = g_new0(file_t, 1);
    *member = (file_t){
        .name = g_strdup_printf("%s(%s)", archive->name, name), .bytes = bytes, .size = size};
    if (!bytes) {
        g_autofree char *folder = g_path_get_dirname(archive->name);
        g_autofree char *path =
            g_build_filename(g_path_is_absolute(name) ? "" : folder, name, NULL);
        member->bytes = map_input(path, &member->size);
    }
    scan_object(member);
    archive->traits |= member->traits;
    archive->machine = MAX(archive->machine, member->machine);
    g_ptr_array_add(archive->members, member);
    return member;
}

bool read_archive(file_t *archive)
{
    if (archive->size < SARMAG) return false;
    bool is_thin = memcmp(archive->bytes, THIN_MAGIC, SARMAG) == 0;
    if (!is_thin && memcmp(archive->bytes, ARMAG, SARMAG) != 0) return false;

    archive->members = g_ptr_array_new();
    names_t names = {0};
    for (size_t at = SARMAG; at < archive->size; at += at % 2) {
        const struct ar_hdr *header = (const void *)(archive->bytes + at);
        if (archive->size - at < sizeof *header) fail_damaged(archive);
        uint8_t *bytes = archive->bytes + at + sizeof *header;
        uint64_t size = read_decimal(header->ar_size, sizeof header->ar_size);
        bool is_table = header->ar_name[0] == '/' && !g_ascii_isdigit(header->ar_name[1]);
        if (is_thin && !is_table) size = 0;
        if (size > archive->size - at - sizeof *header) fail_damaged(archive);

        if (!is_table) {
            g_autofree char *name = member_name(archive, header, names);
            add_member(archive, name, is_thin ? NULL : bytes, size)->header_offset = at;
        } else if (header->ar_name[1] == '/') {
            names = (names_t){(const char *)bytes, size};
        } else if (header->ar_name[1] == ' ') {
            archive->index = bytes;
            archive->index_size = size;
        }
        at += sizeof *header + size;
    }
    return true;
}

static void append_member(GString *copy, const char *name, const uint8_t *bytes, size_t size)
{
    g_string_append_printf(copy, "%-16s%-12d%-6d%-6d%-8d%-10zu" ARFMAG, name, 0, 0, 0, 644, size);
    g_string_append_len(copy, (const char *)bytes, (gssize)size);
    if (size % 2) g_string_append_c(copy, '\n');
}

// An index is a count, that many members' offsets, and their symbols. Numbers are big-endian.
static void update_index(const file_t *archive, uint32_t *index, GHashTable *new_offsets)
{
    size_t room = archive->index_size / sizeof *index;
    if (!room || GUINT32_FROM_BE(index[0]) >= room) fail_damaged(archive);
    for (uint32_t i = 1; i <= GUINT32_FROM_BE(index[0]); i++) {
        void *offset =
            g_hash_table_lookup(new_offsets, GUINT_TO_POINTER(GUINT32_FROM_BE(index[i])));
        index[i] = GUINT32_TO_BE(GPOINTER_TO_UINT(offset));
    }
}

void write_numbered_archive(const file_t *archive, const char *path, GPtrArray *numbered)
{
    g_autoptr(GString) copy = g_string_new(ARMAG);
    g_autoptr(GHashTable) new_offsets = g_hash_table_new(NULL, NULL);
    if (archive->index) append_member(copy, "/", archive->index, archive->index_size);
    for (guint i = 0; i < archive->members->len; i++) {
        file_t *member = archive->members->pdata[i];
        g_hash_table_insert(new_offsets, GSIZE_TO_POINTER(member->header_offset),
                            GSIZE_TO_POINTER(copy->len));
        g_autofree char *name = g_strdup_printf(NUMBERED_PREFIX "%u/", numbered->len);
        append_member(copy, name, member->bytes, member->size);
        g_ptr_array_add(numbered, member);
    }
    if (copy->len > UINT32_MAX) fail("%s: passes the limit of 4 GiB for an archive", archive->name);
    if (archive->index)
        update_index(archive, (uint32_t *)(copy->str + SARMAG + sizeof(struct ar_hdr)),
                     new_offsets);
    write_output(path, copy->str, copy->len);
}
