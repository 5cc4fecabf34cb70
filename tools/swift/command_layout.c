// `objro layout`: where each byte of a Swift type goes.
#include "tools/support/commands.h"
#include "tools/swift/order.h"

#include <json.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PICTURE_WIDTH = 24 };

static bool has_stored_fields(const type_t *type)
{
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
    const type_t *payload = payload_of(type);
    uint32_t end = payload ? payload->size : 0;
    if (end) {
        draw_bytes(0, end, '#');
        printf("%s(%s)%s\n", field_at(type, 0)->name, payload->spelling,
               end == type->size && type->fields->len > 1
                   ? ", or an unused pattern for another case"
                   : "");
    }
    draw_row(end, type->size - end, 't', "tag");
}

// Returns the size in the best order, or 0 if no order is smaller.
static uint32_t smaller_order(const type_t *type, const field_t ***order)
{
    if (!has_stored_fields(type)) return 0;
    *order = g_new(const field_t *, type->fields->len);
    uint32_t size = best_field_order(type, *order);
    return size < drawn_size(type) ? size : 0;
}

static void advise(const type_t *type)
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

static void draw(const type_t *type)
{
    bool is_class = type->kind == SWIFT_CLASS;
    if (type->place.at) printf("%s ", kind_word(type));
    if (is_class)
        printf("%s: instance size %u", type->spelling, type->instance_size);
    else
        printf("%s: size %u, stride %u", type->spelling, type->size, stride_of(type));
    printf(", alignment %u\n", type->alignment);
    if (drawn_size(type)) printf("%8s %6s  bytes\n", "offset", "size");

    if (is_class)
        draw_row(0, WORD, 'h', type->flags & SWIFT_COUNTED ? "header: metadata" : "header: isa");
    if (is_class && type->flags & SWIFT_COUNTED)
        draw_row(WORD, WORD, 'h', "header: reference counts");
    if (has_stored_fields(type))
        draw_fields(type, type);
    else if (has_cases(type))
        draw_enum(type);
    else
        draw_row(0, type->size, '#', is_reference(type) ? "reference" : "value");
    uint32_t size = drawn_size(type);
    draw_row(size, round_up(size, type->alignment) - size, '.', "tail padding");
    advise(type);
}

static void put_number(json_object *object, const char *key, uint32_t number)
{
    json_object_object_add(object, key, json_object_new_int64(number));
}

static void print_json(const type_t *type)
{
    json_object *object = json_object_new_object(), *offsets = json_object_new_array();
    json_object_object_add(object, "name", json_object_new_string(type->spelling));
    json_object_object_add(object, "kind", json_object_new_string(kind_word(type)));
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
    fputs(json_object_to_json_string_ext(object, JSON_C_TO_STRING_PLAIN), stdout);
    json_object_put(object);
}

static void print_all(const module_t *module, bool as_json)
{
    if (as_json) putchar('[');
    for (unsigned i = 0; i < module->types->len; i++) {
        if (i) fputs(as_json ? ",\n" : "\n", stdout);
        (as_json ? print_json : draw)(module->types->pdata[i]);
    }
    if (as_json) putchar(']');
}

typedef struct {
    gboolean as_json, as_header;
    char *module_name, *type, **paths;
} options_t;

static void run(void *argument)
{
    const options_t *options = argument;
    module_t *module = swift_module_read(options->module_name, SWIFT_CPU_NATIVE, options->paths);
    if (options->as_header)
        fputs(swift_module_header(module)->str, stdout);
    else if (options->type)
        (options->as_json ? print_json : draw)(swift_module_type(module, options->type));
    else
        print_all(module, options->as_json);
    if (options->as_json) putchar('\n');
}

int command_layout(int argc, char **argv)
{
    static options_t options;
    const GOptionEntry entries[] = {{"json", 0, 0, G_OPTION_ARG_NONE, &options.as_json,
                                     "Print sizes and offsets as JSON", NULL},
                                    {"header", 0, 0, G_OPTION_ARG_NONE, &options.as_header,
                                     "Print a C header for the types", NULL},
                                    {"module-name", 0, 0, G_OPTION_ARG_FILENAME,
                                     &options.module_name, "Name the module (main)", "NAME"},
                                    {0}};
    options.paths = command_operands(argc, argv, entries, 1, G_MAXINT);
    // More files of the module may come before the type.
    char **last = options.paths + g_strv_length(options.paths) - 1;
    if (last > options.paths && !g_str_has_suffix(*last, ".swift"))
        options.type = g_steal_pointer(last);
    if (options.as_header && (options.as_json || options.type))
        command_misused("--header takes only files");
    swift_run_or_exit(run, &options);
    return EXIT_SUCCESS;
}
