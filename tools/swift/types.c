// The standard library's types, and tuples and functions. There is one type_t for each type.
#include "tools/swift/module.h"

typedef struct {
    const char *name;
    swift_kind_t kind;
    unsigned size, argument_count;
} standard_t;

static const standard_t standards[] = {
    {"Int", SWIFT_SIGNED, 8, 0},
    {"Int8", SWIFT_SIGNED, 1, 0},
    {"Int16", SWIFT_SIGNED, 2, 0},
    {"Int32", SWIFT_SIGNED, 4, 0},
    {"Int64", SWIFT_SIGNED, 8, 0},
    {"UInt", SWIFT_UNSIGNED, 8, 0},
    {"UInt8", SWIFT_UNSIGNED, 1, 0},
    {"UInt16", SWIFT_UNSIGNED, 2, 0},
    {"UInt32", SWIFT_UNSIGNED, 4, 0},
    {"UInt64", SWIFT_UNSIGNED, 8, 0},
    {"Float", SWIFT_FLOAT, 4, 0},
    {"Double", SWIFT_FLOAT, 8, 0},
    {"Bool", SWIFT_BOOL, 1, 0},
    {"String", SWIFT_STRING, 16, 0},
    {"Character", SWIFT_STRING, 16, 0},
    {"Array", SWIFT_COLLECTION, 8, 1},
    {"Set", SWIFT_COLLECTION, 8, 1},
    {"Dictionary", SWIFT_COLLECTION, 8, 2},
    {"Optional", SWIFT_OPTIONAL, 0, 1},
    {"Any", SWIFT_ANY, SWIFT_ANY_BUFFER + 8, 0},
    {"AnyObject", SWIFT_ANY_OBJECT, 8, 0},
    {"NSObject", SWIFT_OBJC_CLASS, 8, 0},
};

type_t *new_type(module_t *module, swift_kind_t kind, const char *name)
{
    type_t *type = JOB_NEW(type_t, 1);
    *type = (type_t){kind, module->type_count++, name, .fields = job_list()};
    return type;
}

field_t *new_argument(const char *label, type_t *type)
{
    field_t *field = JOB_NEW(field_t, 1);
    field->name = label;
    field->type = type;
    return field;
}

field_t *add_field(type_t *owner, const char *name, type_t *type)
{
    field_t *field = new_argument(name, type);
    field->owner = owner;
    field->index = owner->fields->len;
    g_ptr_array_add(owner->fields, field);
    return field;
}

static const char *name_of(const type_t *type, bool in_full)
{
    return in_full ? type->full_name : type->spelling;
}

static void spell_list(GString *out, const GPtrArray *fields, const char *brackets,
                       const char *separator, bool in_full)
{
    g_string_append_c(out, brackets[0]);
    for (unsigned i = 0; i < fields->len; i++) {
        const field_t *field = fields->pdata[i];
        if (i) g_string_append(out, separator);
        if (field->name) g_string_append_printf(out, "%s: ", field->name);
        g_string_append(out, name_of(field->type, in_full));
    }
    g_string_append_c(out, brackets[1]);
}

static const char *spell(module_t *module, const type_t *type, bool in_full)
{
    g_autoptr(GString) out = g_string_new("");
    if (type->kind == SWIFT_OPTIONAL) {
        const type_t *wrapped = payload_of(type);
        g_string_printf(out, wrapped->kind == SWIFT_FUNCTION ? "(%s)?" : "%s?",
                        name_of(wrapped, in_full));
    } else if (!type->name) {
        spell_list(out, type->fields, "()", ", ", in_full);
        if (type->result)
            g_string_append_printf(out, "%s -> %s", type->effects, name_of(type->result, in_full));
    } else if (type->kind == SWIFT_COLLECTION && !g_str_equal(type->name, "Set")) {
        spell_list(out, type->fields, "[]", in_full ? " : " : ": ", in_full);
    } else {
        if (in_full && type->kind != SWIFT_ANY)
            g_string_append(out, type->kind == SWIFT_OBJC_CLASS ? "__C." : "Swift.");
        g_string_append(out, type->name);
        if (type->fields->len) spell_list(out, type->fields, "<>", ", ", in_full);
    }
    return g_string_chunk_insert_const(module->strings, out->str);
}

// Returns the type that `draft` describes, making it if this is its first mention.
static type_t *intern(module_t *module, type_t draft)
{
    const char *full_name = spell(module, &draft, true);
    type_t *type = g_hash_table_lookup(module->types_by_name, full_name);
    if (type) return type;

    type = new_type(module, draft.kind, draft.name);
    type->full_name = full_name;
    type->spelling = spell(module, &draft, false);
    type->size = draft.size;
    type->result = draft.result;
    type->effects = draft.effects;
    EACH (field_t, field, draft.fields)
        add_field(type, type->kind == SWIFT_OPTIONAL ? "some" : field->name, field->type);
    if (type->kind == SWIFT_OPTIONAL) add_field(type, "none", NULL);
    g_hash_table_insert(module->types_by_name, (char *)full_name, type);
    return type;
}

type_t *standard_type(module_t *module, const char *name, GPtrArray *arguments, place_t place)
{
    if (g_str_equal(name, "Void") && !arguments->len) return tuple_type(module, arguments);
    if (g_str_equal(name, "Float32")) name = "Float";
    if (g_str_equal(name, "Float64")) name = "Double";
    for (const standard_t *entry = standards; entry < standards + G_N_ELEMENTS(standards);
         entry++) {
        if (!g_str_equal(name, entry->name)) continue;
        if (arguments->len != entry->argument_count)
            refuse(place, "'%s' takes %u generic argument%s, not %u", name, entry->argument_count,
                   entry->argument_count == 1 ? "" : "s", arguments->len);
        return intern(module, (type_t){entry->kind, .name = entry->name, .size = entry->size,
                                       .fields = arguments});
    }
    return NULL;
}

type_t *standard_of(module_t *module, const char *name, type_t *first, type_t *second)
{
    field_t fields[] = {{.type = first}, {.type = second}};
    GPtrArray arguments = {(void *[]){&fields[0], &fields[1]}, !!first + !!second};
    return standard_type(module, name, &arguments, (place_t){0});
}

type_t *tuple_type(module_t *module, GPtrArray *elements)
{
    return intern(module, (type_t){SWIFT_TUPLE, .fields = elements});
}

type_t *function_type(module_t *module, GPtrArray *parameters, const char *effects, type_t *result)
{
    return intern(module, (type_t){SWIFT_FUNCTION, .size = 16, .fields = parameters,
                                   .effects = effects, .result = result});
}

bool has_cases(const type_t *type)
{
    return type->kind == SWIFT_ENUM || type->kind == SWIFT_OPTIONAL;
}

type_t *payload_of(const type_t *type)
{
    return has_cases(type) && type->fields->len ? field_at(type, 0)->type : NULL;
}

bool is_reference(const type_t *type)
{
    return type->kind == SWIFT_CLASS || type->kind == SWIFT_OBJC_CLASS ||
           type->kind == SWIFT_ANY_OBJECT;
}

const type_t *referent(const field_t *field)
{
    return field->type->kind == SWIFT_OPTIONAL ? payload_of(field->type) : field->type;
}

type_t *swift_superclass(const type_t *type)
{
    return type->superclass && type->superclass->kind == SWIFT_CLASS ? type->superclass : NULL;
}
