// Makes the types that are not declared: built-in ones, tuples, functions, instances of generic
// types and so on. Equal types share one type_t, so they compare as pointers.
#include "tools/swift/module.h"

#include <string.h>

typedef struct {
    const char *name;
    unsigned kind, size, argument_count;
} builtin_t;

static const builtin_t builtins[] = {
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
    {"_RawPointer", KIND_POINTER, 8, 0}, // see standard.c
};

type_t *new_type(module_t *module, unsigned kind, const char *name)
{
    type_t *type = JOB_NEW(type_t, 1);
    *type = (type_t){kind, module->type_count++, name, .fields = job_list()};
    return type;
}

type_t *unknown_type(module_t *module, const char *spelling, const problem_t *problem)
{
    type_t *type = new_type(module, KIND_UNKNOWN, NULL);
    type->spelling = spelling;
    type->problem = problem;
    type->layout = PASS_DONE;
    module->type_budget -= sizeof *type + strlen(spelling);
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

static void spell_list(GString *out, const GPtrArray *fields, const char *separator, bool labelled,
                       bool in_full)
{
    for (unsigned i = 0; i < fields->len; i++) {
        const field_t *field = fields->pdata[i];
        if (i) g_string_append(out, separator);
        if (labelled && field->name) g_string_append_printf(out, "%s: ", field->name);
        g_string_append(out, name_of(field->type, in_full));
    }
}

// A type that a suffix follows.
static void spell_operand(GString *out, const type_t *type, bool in_full)
{
    bool is_compound = type->kind == SWIFT_FUNCTION || type->kind == KIND_C_FUNCTION ||
                       type->kind == KIND_EXISTENTIAL;
    g_string_append_printf(out, is_compound ? "(%s)" : "%s", name_of(type, in_full));
}

static void spell_named(GString *out, const type_t *type, bool in_full)
{
    if (type->parent) g_string_append_printf(out, "%s.", type->parent->spelling);
    if (in_full && type->kind != SWIFT_ANY)
        g_string_append(out, type->kind == SWIFT_OBJC_CLASS ? "__C." : "Swift.");
    g_string_append(out, type->name);
    if (!type->fields->len) return;
    g_string_append_c(out, '<');
    spell_list(out, type->fields, ", ", false, in_full);
    g_string_append_c(out, '>');
}

static const char *spell_type(module_t *module, const type_t *type, bool in_full)
{
    g_autoptr(GString) out = g_string_new("");
    if (type->kind == SWIFT_OPTIONAL) {
        spell_operand(out, payload_of(type), in_full);
        g_string_append_c(out, '?');
    } else if (type->kind == KIND_METATYPE) {
        spell_operand(out, type->result, in_full);
        g_string_append(out, ".Type");
    } else if (type->kind == KIND_C_FUNCTION) {
        g_string_printf(out, "@convention(c) %s", type->result->spelling);
    } else if (type->kind == KIND_EXISTENTIAL) {
        g_string_append(out, type->is_explicit ? "any " : "");
        spell_list(out, type->fields, " & ", false, in_full);
    } else if (!type->name) {
        g_string_append_c(out, '(');
        spell_list(out, type->fields, ", ", true, in_full);
        g_string_append_c(out, ')');
        if (type->result)
            g_string_append_printf(out, "%s -> %s", type->effects, name_of(type->result, in_full));
    } else if (type->kind == SWIFT_COLLECTION && !g_str_equal(type->name, "Set")) {
        g_string_append_c(out, '[');
        spell_list(out, type->fields, in_full ? " : " : ": ", false, in_full);
        g_string_append_c(out, ']');
    } else {
        spell_named(out, type, in_full);
    }
    return g_string_chunk_insert(module->strings, out->str);
}

// A few lines of aliases or generic types can stand for any number of types, of any length. So a
// survey has a budget for them, in bytes, which grows with the source.
static void charge_for_type(module_t *module, const type_t *draft)
{
    if (!module->is_survey) return;
    const type_t *named[] = {draft->parent, draft->result};
    for (size_t i = 0; i < G_N_ELEMENTS(named) && module->type_budget >= 0; i++)
        module->type_budget -= named[i] ? strlen(named[i]->spelling) : 0;
    for (unsigned i = 0; i < draft->fields->len && module->type_budget >= 0; i++)
        module->type_budget -= sizeof(field_t) + strlen(field_at(draft, i)->type->spelling);
    if (draft->declaration)
        module->type_budget -= sizeof *draft + draft->declaration->fields->len * sizeof(field_t);
    if (module->type_budget < 0 && draft->fields->len + !!draft->parent + !!draft->result)
        refuse((place_t){module->standard_source, .at = module->standard_source->text},
               "aliases and generic types expand past the limit");
}

static void append_id(GString *key, const type_t *type)
{
    for (uint32_t id = type ? type->id + 1 : 0; id; id /= 64)
        g_string_append_c(key, (char)(0x80 + id % 64));
    g_string_append_c(key, '\n');
}

// Returns the type that `draft` describes, making it if this is its first mention. The draft's
// fields are its elements, parameters or generic arguments.
static type_t *intern(module_t *module, type_t draft)
{
    static GPtrArray none;
    if (!draft.fields) draft.fields = &none;
    charge_for_type(module, &draft);
    g_autoptr(GString) key = g_string_new(draft.name ? draft.name : draft.effects);
    g_string_append_c(key, (char)(1 + 2 * draft.kind + draft.is_explicit));
    g_string_append_c(key, draft.size ? '+' : '0');
    append_id(key, draft.declaration ? draft.declaration : draft.result);
    append_id(key, draft.parent);
    EACH (field_t, field, draft.fields)
        append_id(g_string_append(g_string_append(key, field->name ? field->name : ""), "\n"),
                  field->type);
    type_t *type = g_hash_table_lookup(module->interned_types, key->str);
    if (type) return type;

    type = new_type(module, draft.kind, draft.name);
    type->spelling = spell_type(module, &draft, false);
    if (!module->is_survey) type->full_name = spell_type(module, &draft, true);
    type->size = draft.size;
    type->result = draft.result;
    type->effects = draft.effects;
    type->is_explicit = draft.is_explicit;
    type->has_metatype = draft.kind == KIND_METATYPE;
    g_hash_table_insert(module->interned_types, g_string_chunk_insert(module->strings, key->str),
                        type);
    if (draft.declaration) return type;

    EACH (field_t, field, draft.fields) {
        add_field(type, type->kind == SWIFT_OPTIONAL ? "some" : field->name, field->type);
        if (type->kind == SWIFT_OPTIONAL || type->kind == SWIFT_TUPLE)
            type->has_metatype |= field->type->has_metatype;
    }
    if (type->kind == SWIFT_OPTIONAL) add_field(type, "none", NULL);
    return type;
}

static const builtin_t *find_builtin(const char *name)
{
    static const builtin_t empty_tuple = {NULL, SWIFT_TUPLE, 0, 0};
    if (g_str_equal(name, "Void")) return &empty_tuple;
    if (g_str_equal(name, "Float32")) name = "Float";
    if (g_str_equal(name, "Float64")) name = "Double";
    for (size_t i = 0; i < G_N_ELEMENTS(builtins); i++)
        if (g_str_equal(name, builtins[i].name)) return &builtins[i];
    return NULL;
}

int builtin_arity(const char *name)
{
    const builtin_t *builtin = find_builtin(name);
    return builtin ? (int)builtin->argument_count : -1;
}

type_t *builtin_type(module_t *module, const char *name, GPtrArray *arguments)
{
    const builtin_t *builtin = find_builtin(name);
    return intern(module, (type_t){builtin->kind, .name = builtin->name, .size = builtin->size,
                                   .fields = arguments});
}

type_t *builtin_of(module_t *module, const char *name, type_t *first, type_t *second)
{
    field_t fields[] = {{.type = first}, {.type = second}};
    GPtrArray arguments = {(void *[]){&fields[0], &fields[1]}, !!first + !!second};
    return builtin_type(module, name, &arguments);
}

type_t *tuple_type(module_t *module, GPtrArray *elements)
{
    return intern(module, (type_t){SWIFT_TUPLE, .fields = elements});
}

type_t *function_type(module_t *module, GPtrArray *parameters, const char *effects, type_t *result)
{
    return intern(module, (type_t){SWIFT_FUNCTION, .size = 2 * WORD, .fields = parameters,
                                   .effects = effects, .result = result});
}

type_t *c_function_type(module_t *module, type_t *function)
{
    return intern(module, (type_t){KIND_C_FUNCTION, .size = WORD, .result = function});
}

type_t *existential_type(module_t *module, GPtrArray *members, bool is_explicit)
{
    GPtrArray *flat = job_list();
    EACH (field_t, member, members) {
        if (member->type->kind == KIND_EXISTENTIAL)
            g_ptr_array_extend(flat, member->type->fields, NULL, NULL);
        else
            g_ptr_array_add(flat, member);
    }
    return intern(module, (type_t){KIND_EXISTENTIAL, .fields = flat, .is_explicit = is_explicit});
}

type_t *explicit_existential(module_t *module, type_t *type)
{
    field_t member = {.type = type};
    return existential_type(module, &(GPtrArray){(void *[]){&member}, 1}, true);
}

type_t *metatype_of(module_t *module, type_t *instance, uint32_t size)
{
    return intern(module, (type_t){KIND_METATYPE, .size = size, .result = instance});
}

static bool are_own_parameters(const type_t *declaration, const GPtrArray *arguments)
{
    for (unsigned i = 0; arguments && i < arguments->len; i++) {
        const field_t *argument = arguments->pdata[i], *own = declaration->arguments->pdata[i];
        if (argument->type != own->type) return false;
    }
    return true;
}

type_t *instance_of(module_t *module, type_t *declaration, type_t *parent, GPtrArray *arguments)
{
    if (parent == declaration->parent && are_own_parameters(declaration, arguments))
        return declaration;
    type_t *type =
        intern(module, (type_t){declaration->kind, .name = declaration->name, .fields = arguments,
                                .parent = parent, .declaration = declaration});
    if (type->declaration) return type;
    type->declaration = declaration;
    type->parent = parent;
    type->arguments = arguments;
    type->place = declaration->place;
    return type;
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

bool is_existential(const type_t *type)
{
    return type->kind == KIND_PROTOCOL || type->kind == KIND_EXISTENTIAL ||
           type->kind == SWIFT_ANY || type->kind == SWIFT_ANY_OBJECT;
}

bool is_parameter(const type_t *type)
{
    return type->kind == KIND_UNKNOWN && type->parent && !type->declaration;
}

type_t *referent(const field_t *field)
{
    return field->type->kind == SWIFT_OPTIONAL ? payload_of(field->type) : field->type;
}

type_t *swift_superclass(const type_t *type)
{
    return type->superclass && type->superclass->kind == SWIFT_CLASS ? type->superclass : NULL;
}
