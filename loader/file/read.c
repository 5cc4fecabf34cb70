// The checked read primitive, and the header and tables on top of it.
#include "loader/file/read.h"

#include "loader/format/hash.h"

#include <stdarg.h>
#include <stdio.h>

// Checking a real file reads each byte a few times. C++ type encodings are long and much shared, so
// a small file may need hundreds of times its size; the base allowance covers that.
enum { BASE_ALLOWANCE = 32 << 20, ALLOWANCE_PER_BYTE = 64 };

reader_t reader_start(const objro_file_t *file, objro_error_t *error)
{
    return (reader_t){.file = file,
                      .view = file->views,
                      .error = error,
                      .allowance = BASE_ALLOWANCE + (uint64_t)ALLOWANCE_PER_BYTE * file->size};
}

bool read_fault(reader_t *reader, const void *where, const char *format, ...)
{
    if (reader->failed) return false;
    reader->failed = true;
    char cause[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return file_error(reader->file->path, reader->error, OBJRO_ERROR_DAMAGED,
                      "damaged at byte %#tx: %s%s%.128s", (const char *)where - reader->file->bytes,
                      cause, reader->owner ? ", in " : "", reader->owner ? reader->owner : "");
}

static bool spend_allowance(reader_t *reader, const void *where, uint64_t bytes)
{
    if (bytes > reader->allowance)
        return read_fault(reader, where, "records overlap past the limit of %d times the file",
                          ALLOWANCE_PER_BYTE);
    reader->allowance -= bytes;
    return true;
}

const void *read_at(reader_t *reader, const void *field, int64_t distance, uint64_t size,
                    size_t alignment, const char *what)
{
    const header_t *header = reader->view->header;
    uint64_t offset = (uint64_t)((const char *)field - (const char *)header + distance);
    const char *fault = NULL;
    if (!distance)
        fault = "is null";
    else if (offset < header_size(header) || offset > header->size || size > header->size - offset)
        fault = "lies outside the image";
    else if (offset & (alignment - 1))
        fault = "is misaligned";
    if (fault) {
        read_fault(reader, field, "%s %s", what, fault);
        return NULL;
    }
    return spend_allowance(reader, field, size) ? (const char *)header + offset : NULL;
}

bool read_span(reader_t *reader, const span_t *span, size_t size, size_t alignment,
               const char *what)
{
    return !span->count || read_at(reader, &span->items, span->items, (uint64_t)span->count * size,
                                   alignment, what);
}

const char *read_string(reader_t *reader, const rel_t *field, const char *what)
{
    const char *text = READ(reader, field, char, what);
    if (!text) return NULL;
    const header_t *header = reader->view->header;
    const char *end = memchr(text, 0, (const char *)header + header->size - text);
    if (!end) read_fault(reader, field, "%s has no end", what);
    return end && spend_allowance(reader, field, end - text) ? text : NULL;
}

static bool read_table(reader_t *reader, const span_t *table)
{
    if (table->count & (table->count - 1))
        return read_fault(reader, table, "a hash table's size is not a power of two");
    return READ_SPAN(reader, table, slot_t, "a hash table");
}

static bool read_header_spans(reader_t *reader, const header_t *header)
{
    for (int kind = 0; kind < TABLE_COUNT; kind++)
        if (!read_table(reader, &header->tables[kind])) return false;
    return READ_SPAN(reader, &header->classes, rel_t, "the class list") &&
           READ_SPAN(reader, &header->categories, rel_t, "the category list") &&
           READ_SPAN(reader, &header->protocols, rel_t, "the protocol list") &&
           READ_SPAN(reader, &header->imports, import_t, "the import list") &&
           READ_SPAN(reader, &header->unfolded_categories, rel_t, "the unfolded category list") &&
           READ_SPAN(reader, &header->load_classes, rel_t, "the +load class list") &&
           READ_SPAN(reader, &header->load_categories, rel_t, "the +load category list") &&
           READ_SPAN(reader, &header->protocol_refs, protocol_ref_t, "the @protocol() list") &&
           READ_SPAN(reader, &header_tail(header)->sends, send_t, "the list of sends");
}

bool read_header(const objro_file_t *file, const header_t *header, size_t room,
                 objro_error_t *error)
{
    reader_t reader = reader_start(file, error);
    reader.view = &(view_t){.header = header};
    if ((uintptr_t)header % FORMAT_ALIGNMENT)
        return read_fault(&reader, header, "the header is misaligned");
    if (room < offsetof(header_t, size) ||
        memcmp(header->magic, FORMAT_MAGIC, sizeof FORMAT_MAGIC) != 0)
        return read_fault(&reader, header, "the header's magic number is wrong");
    if (!header->version || header->version > FORMAT_VERSION)
        return file_error(file->path, error, OBJRO_ERROR_VERSION,
                          "its classes are in format version %u, %s version %d, which this objro "
                          "reads",
                          header->version, header->version > FORMAT_VERSION ? "newer than" : "not",
                          FORMAT_VERSION);
    if (room < sizeof *header || header->size > room)
        return file_error(file->path, error, OBJRO_ERROR_TRUNCATED,
                          "truncated: the class section ends %zu bytes into an image", room);
    if (header->size < header_size(header) || header->size % FORMAT_ALIGNMENT)
        return read_fault(&reader, &header->size, "the image's size is impossible");
    if (file->ehdr ? header->machine != file->ehdr->e_machine : !machine_name(header->machine))
        return file_error(file->path, error, OBJRO_ERROR_CPU,
                          "its classes were packed for another CPU (ELF machine %u)",
                          header->machine);
    return read_header_spans(&reader, header);
}

search_t search_start(const reader_t *reader, table_kind_t kind, const char *name)
{
    return (search_t){kind, name,
                      table_probe(&reader->view->header->tables[kind], name_hash(name))};
}

static const slot_t *counted_probe(reader_t *reader, table_probe_t *probe)
{
    uint32_t first = probe->next;
    const slot_t *slot = table_next(probe);
    return spend_allowance(reader, reader->view->header, probe->next - first) ? slot : NULL;
}

const slot_t *search_next(reader_t *reader, search_t *search)
{
    for (const slot_t *slot; (slot = counted_probe(reader, &search->probe));) {
        const char *key = read_key(reader, search->kind, &slot->record);
        if (!key) break;
        if (strcmp(key, search->name) == 0) return slot;
    }
    return NULL;
}

const slot_t *read_selector(reader_t *reader, const void *where, uint64_t sel)
{
    table_probe_t probe = table_probe(&reader->view->header->tables[TABLE_SELECTORS], sel);
    for (const slot_t *slot; (slot = counted_probe(reader, &probe));) {
        const char *name = read_string(reader, &slot->record, "a selector's name");
        if (!name) return NULL;
        if (name_hash(name) == sel) return slot;
    }
    read_fault(reader, where, "a selector's name is not in its table");
    return NULL;
}

const char *selector_name(const header_t *header, uint64_t sel)
{
    reader_t reader = {.view = &(view_t){.header = header}, .allowance = UINT64_MAX};
    return rel_follow(&read_selector(&reader, header, sel)->record);
}
