// `objro dump --raw`: each record field by field, with its place in the file and its bytes.
#include "tools/inspect/contents.h"
#include "tools/inspect/text.h"

#include <inttypes.h>

typedef enum {
    NUMBER,
    FLAGS,
    HASH,
    SELECTOR,
    STRING,
    OUTER,
    CLASS,
    PROTOCOL,
    RECORD,
    LIST,
    SPAN
} kind_t;

// An array of these, which ends with a null name, describes a struct of section.h.
typedef struct field {
    const char *name;
    size_t offset;
    kind_t kind;
    const struct field *fields; // of a RECORD, or of each item of a LIST
    size_t item_size;
} field_t;

#define FIELD(type, member, kind) {#member, offsetof(type, member), kind, NULL, 0}
#define ITEMS(type, member, fields, item) \
    {#member, offsetof(type, member), LIST, fields, sizeof(item)}

static const field_t method_fields[] = {FIELD(method_t, sel, SELECTOR),
                                        FIELD(method_t, types, STRING),
                                        FIELD(method_t, imp, OUTER),
                                        {0}};
static const field_t protocol_method_fields[] = {FIELD(protocol_method_t, sel, SELECTOR),
                                                 FIELD(protocol_method_t, types, STRING),
                                                 FIELD(protocol_method_t, extended_types, STRING),
                                                 {0}};
static const field_t ivar_fields[] = {FIELD(ivar_t, name, STRING),
                                      FIELD(ivar_t, type, STRING),
                                      FIELD(ivar_t, variable, OUTER),
                                      FIELD(ivar_t, offset, NUMBER),
                                      FIELD(ivar_t, size, NUMBER),
                                      FIELD(ivar_t, alignment, NUMBER),
                                      {0}};
static const field_t property_fields[] = {
    FIELD(property_t, name, STRING), FIELD(property_t, attributes, STRING), {0}};
static const field_t adopted_fields[] = {{"protocol", 0, PROTOCOL, NULL, 0}, {0}};
static const field_t swift_fields[] = {
    FIELD(swift_class_t, descriptor, OUTER), FIELD(swift_class_t, declaration, STRING), {0}};

static const field_t ro_fields[] = {
    FIELD(class_ro_t, flags, FLAGS),
    FIELD(class_ro_t, instance_start, NUMBER),
    FIELD(class_ro_t, instance_size, NUMBER),
    FIELD(class_ro_t, alignment, NUMBER),
    FIELD(class_ro_t, name, STRING),
    FIELD(class_ro_t, object, OUTER),
    FIELD(class_ro_t, superclass, CLASS),
    {"swift", offsetof(class_ro_t, swift), RECORD, swift_fields, 0},
    FIELD(class_ro_t, ivar_layout, STRING),
    FIELD(class_ro_t, weak_ivar_layout, STRING),
    ITEMS(class_ro_t, methods, method_fields, method_t),
    ITEMS(class_ro_t, protocols, adopted_fields, rel_t),
    ITEMS(class_ro_t, ivars, ivar_fields, ivar_t),
    ITEMS(class_ro_t, properties, property_fields, property_t),
    {0},
};

static const field_t category_fields[] = {
    FIELD(category_t, name, STRING),
    FIELD(category_t, cls, CLASS),
    FIELD(category_t, flags, FLAGS),
    ITEMS(category_t, methods[SIDE_INSTANCE], method_fields, method_t),
    ITEMS(category_t, methods[SIDE_CLASS], method_fields, method_t),
    ITEMS(category_t, properties[SIDE_INSTANCE], property_fields, property_t),
    ITEMS(category_t, properties[SIDE_CLASS], property_fields, property_t),
    ITEMS(category_t, protocols, adopted_fields, rel_t),
    {0},
};

static const field_t protocol_fields[] = {
    FIELD(protocol_t, hash, HASH),
    FIELD(protocol_t, name, STRING),
    FIELD(protocol_t, flags, FLAGS),
    ITEMS(protocol_t, protocols, adopted_fields, rel_t),
    ITEMS(protocol_t, required[SIDE_INSTANCE], protocol_method_fields, protocol_method_t),
    ITEMS(protocol_t, required[SIDE_CLASS], protocol_method_fields, protocol_method_t),
    ITEMS(protocol_t, optional[SIDE_INSTANCE], protocol_method_fields, protocol_method_t),
    ITEMS(protocol_t, optional[SIDE_CLASS], protocol_method_fields, protocol_method_t),
    ITEMS(protocol_t, properties[SIDE_INSTANCE], property_fields, property_t),
    ITEMS(protocol_t, properties[SIDE_CLASS], property_fields, property_t),
    {0},
};

static const field_t header_fields[] = {
    FIELD(header_t, version, NUMBER),
    FIELD(header_t, size, NUMBER),
    FIELD(header_t, machine, NUMBER),
    FIELD(header_t, selector_count, NUMBER),
    FIELD(header_t, objects, OUTER),
    FIELD(header_t, objects_size, NUMBER),
    FIELD(header_t, classes, SPAN),
    FIELD(header_t, categories, SPAN),
    FIELD(header_t, protocols, SPAN),
    FIELD(header_t, imports, SPAN),
    FIELD(header_t, unfolded_categories, SPAN),
    FIELD(header_t, load_classes, SPAN),
    FIELD(header_t, load_categories, SPAN),
    FIELD(header_t, protocol_refs, SPAN),
    FIELD(header_t, tables[TABLE_CLASSES], SPAN),
    FIELD(header_t, tables[TABLE_PROTOCOLS], SPAN),
    FIELD(header_t, tables[TABLE_SELECTORS], SPAN),
    FIELD(header_t, tables[TABLE_CATEGORIES], SPAN),
    {0},
};

static const field_t tail_fields[] = {FIELD(header_tail_t, flags, FLAGS),
                                      FIELD(header_tail_t, sends, SPAN),
                                      FIELD(header_tail_t, literals, OUTER),
                                      FIELD(header_tail_t, literal_count, NUMBER),
                                      {0}};

typedef struct {
    const objro_file_t *file;
    const view_t *view;
    GString *out;
} raw_t;

// Not printf, which would take most of the time: a large file has millions of fields.
static void append_hex(GString *out, uint64_t value, int least_digits)
{
    int digits = MAX(least_digits, (int)(g_bit_storage(value) + 3) / 4);
    while (digits--)
        g_string_append_c(out, "0123456789abcdef"[value >> 4 * digits & 15]);
}

static void append_place(const raw_t *raw, const void *at)
{
    append_hex(raw->out, (const char *)at - raw->file->bytes, 8);
}

static void append_quoted(GString *out, const char *text)
{
    append_text(g_string_append_c(out, '"'), text, -1);
    g_string_append_c(out, '"');
}

static void append_value(const raw_t *raw, kind_t kind, const void *at)
{
    GString *out = raw->out;
    uint32_t word = *(const uint32_t *)at;
    if (kind == NUMBER) {
        g_string_append_printf(out, "%u", word);
    } else if (kind == FLAGS || kind == HASH) {
        append_hex(g_string_append(out, "0x"), kind == HASH ? *(const uint64_t *)at : word, 1);
    } else if (kind == SELECTOR) {
        append_text(out, selector_name(raw->view->header, *(const uint64_t *)at), -1);
    } else if (kind == LIST || kind == SPAN) {
        g_string_append_printf(out, word ? "%u at " : "none", word);
        if (word) append_place(raw, span_items(at));
    } else if (kind == OUTER && !raw->file->segments) {
        g_string_append(out, "set by the linker");
    } else if (!word) {
        g_string_append(out, "null");
    } else if (kind == OUTER) {
        append_hex(g_string_append(out, "address 0x"), view_target(raw->view, at), 1);
    } else if (kind == RECORD) {
        g_string_append(out, "at ");
        append_place(raw, rel_follow(at));
    } else if (kind == CLASS) {
        append_quoted(out, class_ref_name(at));
        if (class_ref_import(at)) g_string_append(out, ", imported");
    } else if (kind == PROTOCOL) {
        append_quoted(out, rel_follow(&((const protocol_t *)rel_follow(at))->name));
    } else {
        append_quoted(out, rel_follow(at));
    }
}

static void pad(GString *out, size_t start, size_t width)
{
    static const char spaces[] = "                                ";
    size_t used = out->len - start;
    g_string_append_len(out, spaces, used < width ? width - used : 1);
}

static void append_fields(const raw_t *raw, const field_t *field, const char *record, int indent)
{
    enum { BYTES_WIDTH = 18, NAME_WIDTH = 28 };
    GString *out = raw->out;
    for (; field->name; field++) {
        const void *at = record + field->offset;
        kind_t kind = field->kind;
        size_t size = kind == HASH || kind == SELECTOR || kind == LIST || kind == SPAN ? 8 : 4;
        g_string_append(out, style(STYLE_COMMENT));
        append_place(raw, at);
        size_t start = g_string_append_len(out, "  ", 2)->len;
        for (size_t i = 0; i < size; i++)
            append_hex(out, ((const unsigned char *)at)[i], 2);
        pad(out, start, BYTES_WIDTH + indent);
        start = g_string_append(out, style(STYLE_NONE))->len;
        pad(g_string_append(out, field->name), start, NAME_WIDTH - indent);
        append_value(raw, kind, at);
        g_string_append_c(out, '\n');

        if (kind == RECORD && rel_follow(at)) append_fields(raw, field->fields, rel_follow(at), 2);
        for (uint32_t i = 0; kind == LIST && i < ((const span_t *)at)->count; i++)
            append_fields(raw, field->fields, (char *)span_items(at) + i * field->item_size, 2);
    }
}

static void print_record(raw_t *raw, const char *type, const char *name, const field_t *fields,
                         const void *record)
{
    raw->view = file_view_of(raw->file, record);
    append_styled(raw->out, STYLE_KEYWORD, type);
    append_text(g_string_append_c(raw->out, ' '), name, -1);
    g_string_append_c(raw->out, '\n');
    append_fields(raw, fields, record, 0);
    flush_text(g_string_append_c(raw->out, '\n'));
}

void print_raw(const contents_t *contents)
{
    g_autoptr(GString) out = g_string_new(NULL);
    const objro_file_t *file = contents->file;
    raw_t raw = {file, NULL, out};
    for (size_t i = 0; i < file->view_count; i++) {
        const header_t *header = file->views[i].header;
        print_record(&raw, "header_t of", file->path, header_fields, header);
        if (header_size(header) > sizeof *header)
            print_record(&raw, "header_tail_t of", file->path, tail_fields, header_tail(header));
    }
    EACH_ENTRY (entry, contents->classes) {
        const class_pair_t *pair = entry->record;
        print_record(&raw, "class_ro_t of class", class_name(pair), ro_fields, &pair->cls);
        print_record(&raw, "class_ro_t of metaclass", class_name(pair), ro_fields, &pair->meta);
    }
    EACH_ENTRY (entry, contents->categories) {
        const category_t *category = entry->record;
        print_record(&raw, "category_t", rel_follow(&category->name), category_fields, category);
    }
    EACH_ENTRY (entry, contents->protocols) {
        const protocol_t *protocol = entry->record;
        print_record(&raw, "protocol_t", rel_follow(&protocol->name), protocol_fields, protocol);
    }
}
