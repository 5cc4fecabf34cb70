// Prints the layout of a type, as a drawing of its bytes or as JSON.
#include "tools/swift/drawing.h"

#include "tools/swift/order.h"

#include <json.h>
#include <stdio.h>
#include <string.h>

enum { PICTURE_WIDTH = 24 };

static bool has_stored_fields(const type_t *type)
{
    // The fields that standard.c gives its types only model their layout.
    if (type->place.at && type->place.source == type->place.source->module->standard_source)
        return false;
    if (has_raw_layout(type)) return false;
    return type->kind == SWIFT_CLASS || type->kind == SWIFT_STRUCT || type->kind == SWIFT_TUPLE;
}

static uint32_t drawn_size(const type_t *type)
{
    return type->kind == SWIFT_CLASS ? type->instance_size : type->size;
}

// One character a byte, starting at the bytes' place in their word.
static void draw_bytes(uint32_t offset, uint32_t size, char mark)
{
    char picture[PICTURE_WIDTH + 1] = "";
    uint32_t start = offset % WORD;
    memset(picture, ' ', PICTURE_WIDTH);
    memset(picture + start, mark, MIN(size, PICTURE_WIDTH - start));
    if (start + size > PICTURE_WIDTH) picture[PICTURE_WIDTH - 1] = '>';
    printf("%8u %6u  %s  ", offset, size, picture);
}

static void draw_row(uint32_t offset, uint32_t size, char mark, const char *label)
{
    if (!size) return;
    draw_bytes(offset, size, mark);
    puts(label);
}

static void print_field_name(const field_t *field)
{
    if (field->name)
        fputs(field->name, stdout);
    else
        printf("%u", field->index);
}

static uint32_t draw_fields(const type_t *type, const type_t *drawn)
{
    uint32_t end =
        swift_superclass(type) ? draw_fields(type->superclass, drawn) : type->instance_start;
    EACH (field_t, field, type->fields) {
        draw_row(end, field->offset - end, '.', "padding");
        draw_bytes(field->offset, field->type->size, '#');
        printf("%s%s%s", ownership_prefix(field), type == drawn ? "" : type->spelling,
               type == drawn ? "" : ".");
        print_field_name(field);
        printf(": %s\n", field->type->spelling);
        end = field->offset + field->type->size;
    }
    return end;
}

static void draw_enum(const type_t *type)
{
    unsigned payload_count = 0;
    EACH (field_t, field, type->fields)
        payload_count += field->type && (field->is_indirect || field->type->size);
    bool shares_payload = type->size == type->payload_size && type->fields->len > 1;
    EACH (field_t, field, type->fields) {
        uint32_t size = field->is_indirect ? WORD : field->type ? field->type->size : 0;
        if (!field->type || !size) continue;
        bool has_parentheses = field->type->kind == SWIFT_TUPLE && type->kind == SWIFT_ENUM;
        draw_bytes(0, size, '#');
        printf(has_parentheses ? "%s%s%s%s\n" : "%s%s(%s)%s\n",
               field->is_indirect ? "indirect " : "", field->name, field->type->spelling,
               shares_payload && payload_count == 1 ? ", or an unused pattern for another case"
                                                    : "");
    }
    if (!payload_count) draw_row(0, type->payload_size, '#', "raw value");
    draw_row(type->payload_size, type->size - type->payload_size, 't', "tag");
    if (shares_payload && payload_count > 1) puts("  The case is kept in the payloads' spare bits");
}

// Returns the size in the best order, or 0 if no order is smaller.
static uint32_t smaller_order(const type_t *type, const field_t ***order)
{
    if (!has_stored_fields(type)) return 0;
    *order = g_new(const field_t *, type->fields->len);
    uint32_t size = best_field_order(type, *order);
    return size < drawn_size(type) ? size : 0;
}

static void advise_order(const type_t *type)
{
    g_autofree const field_t **order = NULL;
    uint32_t size = smaller_order(type, &order);
    if (!size) return;
    printf("  Another field order would be smaller, %u bytes instead of %u:", size,
           drawn_size(type));
    for (unsigned i = 0; i < type->fields->len; i++) {
        fputs(i ? ", " : " ", stdout);
        print_field_name(order[i]);
    }
    putchar('\n');
}

static const problem_t *problem_of(const type_t *type)
{
    return type->problem ? type->problem : type->instance_problem;
}

static void draw_unknown(const type_t *type, const problem_t *problem)
{
    printf("%s: unknown\n  ", type->spelling);
    if (type->culprit) printf("%s: ", type->culprit->name);
    printf("%s (%s:%u)\n", problem->message, problem->place.source->path, line_of(problem->place));
}

static void draw_type(const type_t *type)
{
    bool is_class = type->kind == SWIFT_CLASS;
    if (type->place.at) printf("%s ", kind_word(type));
    if (problem_of(type)) {
        draw_unknown(type, problem_of(type));
        return;
    }
    if (is_class)
        printf("%s: instance size %u", type->spelling, type->instance_size);
    else
        printf("%s: size %u, stride %u", type->spelling, type->size, stride_of(type));
    printf(", alignment %u\n", type->alignment);
    if (drawn_size(type)) printf("%8s %6s  bytes\n", "offset", "size");

    bool has_counts = type->header_size == SWIFT_OBJECT_HEADER;
    if (is_class) draw_row(0, WORD, 'h', has_counts ? "header: metadata" : "header: isa");
    if (has_counts) draw_row(WORD, WORD, 'h', "header: reference counts");
    if (has_stored_fields(type))
        draw_fields(type, type);
    else if (has_cases(type))
        draw_enum(type);
    else
        draw_row(0, type->size, '#', is_reference(type) ? "reference" : "value");
    uint32_t size = drawn_size(type);
    draw_row(size, round_up(size, type->alignment) - size, '.', "tail padding");
    advise_order(type);
}

static void put_number(json_object *object, const char *key, uint32_t number)
{
    json_object_object_add(object, key, json_object_new_int64(number));
}

static void put_text(json_object *object, const char *key, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1); // a path can be any bytes
    json_object_object_add(object, key, json_object_new_string(valid));
}

static void put_problem(json_object *object, const type_t *type, const problem_t *problem)
{
    json_object *unknown = json_object_new_object();
    if (type->culprit) put_text(unknown, "field", type->culprit->name);
    put_text(unknown, "reason", problem->message);
    put_text(unknown, "file", problem->place.source->path);
    put_number(unknown, "line", line_of(problem->place));
    json_object_object_add(object, "unknown", unknown);
}

static void put_layout(json_object *object, const type_t *type)
{
    json_object *offsets = json_object_new_array();
    put_number(object, "size", type->size);
    put_number(object, "stride", stride_of(type));
    put_number(object, "align", type->alignment);
    put_number(object, "extra_inhabitants", type->spare.count);
    for (unsigned i = 0; has_stored_fields(type) && i < type->fields->len; i++)
        json_object_array_add(offsets, json_object_new_int64(field_at(type, i)->offset));
    json_object_object_add(object, "offsets", offsets);
    if (type->kind == SWIFT_CLASS) put_number(object, "instance_size", type->instance_size);

    g_autofree const field_t **order = NULL;
    uint32_t size = smaller_order(type, &order);
    if (size) put_number(object, "size_if_reordered", size);
}

static void print_json(const type_t *type)
{
    json_object *object = json_object_new_object();
    put_text(object, "name", type->spelling);
    put_text(object, "kind", kind_word(type));
    if (problem_of(type))
        put_problem(object, type, problem_of(type));
    else
        put_layout(object, type);
    int style = JSON_C_TO_STRING_PLAIN | JSON_C_TO_STRING_NOSLASHESCAPE;
    fputs(json_object_to_json_string_ext(object, style), stdout);
    json_object_put(object);
}

void print_layout(const type_t *type, bool as_json)
{
    (as_json ? print_json : draw_type)(type);
}

void print_module_layout(const module_t *module, bool as_json)
{
    if (as_json) putchar('[');
    for (unsigned i = 0; i < module->types->len; i++) {
        if (i) fputs(as_json ? ",\n" : "\n", stdout);
        print_layout(module->types->pdata[i], as_json);
    }
    if (as_json) putchar(']');
}
