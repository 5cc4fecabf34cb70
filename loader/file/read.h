// Checked reading of an untrusted image. Each read_ call checks one record and all that it leads
// to directly; after that, section.h's accessors are safe on it. Nothing else is touched.
#pragma once

#include "loader/file/file.h"
#include "loader/format/table.h"

// One job on one file.
typedef struct {
    const objro_file_t *file;
    const view_t *view; // the image being read; the caller sets it
    objro_error_t *error;
    const char *owner; // for messages: the name of the record being read, or null
    // How many more bytes may be read. Records can share lists and strings, so without a limit a
    // small crafted file could describe endless work.
    uint64_t allowance;
    bool failed;
} reader_t;

reader_t reader_start(const objro_file_t *file, objro_error_t *error);

// Records the damage found at `where`, unless some is recorded already. Returns false.
__attribute__((format(printf, 3, 4))) bool read_fault(reader_t *reader, const void *where,
                                                      const char *format, ...);

// The one primitive: the `size` bytes at `distance` from `field`, or null after a fault.
const void *read_at(reader_t *reader, const void *field, int64_t distance, uint64_t size,
                    size_t alignment, const char *what);
#define READ(reader, field, type, what) \
    ((const type *)read_at(reader, field, *(field), sizeof(type), _Alignof(type), what))

bool read_span(reader_t *reader, const span_t *span, size_t size, size_t alignment,
               const char *what);
#define READ_SPAN(reader, span, type, what) \
    read_span(reader, span, sizeof(type), _Alignof(type), what)

const char *read_string(reader_t *reader, const rel_t *field, const char *what);

// Checks a header whose view is not yet made, and of which `room` bytes are in the section.
bool read_header(const objro_file_t *file, const header_t *header, size_t room,
                 objro_error_t *error);

// Item `index` of one of the header's spans of rel_t.
static inline const rel_t *span_ref(const span_t *span, uint32_t index)
{
    return (const rel_t *)span_items(span) + index;
}

const class_pair_t *read_class(reader_t *reader, const rel_t *field);
const category_t *read_category(reader_t *reader, const rel_t *field);
const protocol_t *read_protocol(reader_t *reader, const rel_t *field);
// Only the name that a table files the record under.
const char *read_key(reader_t *reader, table_kind_t kind, const rel_t *field);

typedef struct {
    table_kind_t kind;
    const char *name;
    table_probe_t probe;
} search_t;

search_t search_start(const reader_t *reader, table_kind_t kind, const char *name);
// The next slot whose record has the name; only that name is checked. Null at the end, and after
// a fault.
const slot_t *search_next(reader_t *reader, search_t *search);

// The slot of the name of a selector that is used at `where`. Its absence is a fault.
const slot_t *read_selector(reader_t *reader, const void *where, uint64_t sel);

// The name of a selector in a checked record.
const char *selector_name(const header_t *header, uint64_t sel);
