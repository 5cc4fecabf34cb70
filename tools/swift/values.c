// Checks each initial value against its type, and turns it into the steps that make it.
#include "tools/swift/module.h"

typedef struct {
    module_t *module;
    field_t *field; // whose value this is
} builder_t;

static void build_value(const builder_t *builder, const syntax_t *value, type_t *type,
                        uint32_t offset);

static void add_step(const builder_t *builder, step_t step)
{
    field_t *field = builder->field;
    if (!field->steps) field->steps = job_array(sizeof step);
    g_array_append_val(field->steps, step);
}

// Such a value is good Swift and its type can go in a header, so only making code is an error.
static void note_unconstructible(const builder_t *builder, const syntax_t *value, const char *why)
{
    module_t *module = builder->module;
    if (!module->unconstructible) module->unconstructible = located(value->place, why);
}

static void note_collection(const builder_t *builder, const syntax_t *value)
{
    note_unconstructible(builder, value,
                         "arrays, sets and dictionaries lay out, but cannot be constructed");
}

G_NORETURN static void refuse_mismatch(const syntax_t *value, const type_t *type)
{
    refuse(value->place, "this value is not of type '%s'", type->spelling);
}

static void build_nil(const builder_t *builder, type_t *type, uint32_t offset)
{
    if (type->kind == SWIFT_OPTIONAL) {
        add_step(builder, (step_t){STEP_CASE, offset, 1, .type = type});
        return;
    }
    EACH (field_t, element, type->fields)
        build_nil(builder, element->type, offset + element->offset);
}

static bool labels_agree(const char *given, const char *declared)
{
    return !given || g_strcmp0(given, declared) == 0;
}

static void build_elements(const builder_t *builder, const syntax_t *list, type_t *type,
                           uint32_t offset)
{
    const syntax_t *item = list->items;
    EACH (field_t, element, type->fields) {
        if (!item || !labels_agree(item->label, element->name)) refuse_mismatch(list, type);
        build_value(builder, item, element->type, offset + element->offset);
        item = item->next;
    }
    if (item) refuse_mismatch(list, type);
}

static void build_collection(const builder_t *builder, const syntax_t *list, type_t *type)
{
    unsigned arity = list->kind == SYNTAX_DICTIONARY ? 2 : 1, index = 0;
    if (type->kind != SWIFT_COLLECTION || type->fields->len != arity) refuse_mismatch(list, type);
    note_collection(builder, list);
    for (const syntax_t *item = list->items; item; item = item->next) {
        type_t *element = field_at(type, index++ % arity)->type;
        lay_out_value(builder->module, element, item->place);
        build_value(builder, item, element, 0);
    }
}

static void build_case(const builder_t *builder, const syntax_t *value, const syntax_t *name,
                       type_t *type, uint32_t offset)
{
    const field_t *chosen = has_cases(type) ? find_field(type, name->text) : NULL;
    if (!chosen)
        refuse(name->place, "'%s' has no case '%s', and objro compiles no other kind of member",
               type->spelling, name->text);
    if (!chosen->type != (value == name))
        refuse(name->place, "the case '%s' %s", name->text,
               chosen->type ? "needs its payload" : "has no payload");

    if (!chosen->type)
        add_step(builder, (step_t){STEP_CASE, offset, chosen->index, .type = type});
    else if (value->items && !value->items->next && !value->items->label &&
             !(chosen->type->kind == SWIFT_TUPLE && chosen->type->fields->len == 1))
        build_value(builder, value->items, chosen->type, offset);
    else if (chosen->type->kind == SWIFT_TUPLE)
        build_elements(builder, value, chosen->type, offset);
    else
        refuse_mismatch(value, chosen->type);
}

static void build_property(const builder_t *builder, const syntax_t *value, const field_t *property,
                           uint32_t offset)
{
    bool is_nil = value->kind == SYNTAX_NIL ||
                  (value->kind == SYNTAX_CASE && g_str_equal(value->text, "none"));
    build_value(builder, value, property->type, offset);
    if (property->ownership && !is_nil)
        note_unconstructible(builder, value,
                             "nothing would own this object, so it would be freed at once");
}

G_NORETURN static void refuse_missing(const syntax_t *call, const type_t *type,
                                      const field_t *field)
{
    refuse(call->place, "cannot construct '%s': '%s' has no initial value", type->spelling,
           field->name);
}

// The memberwise initializer.
static void build_struct(const builder_t *builder, const syntax_t *call, type_t *type,
                         uint32_t offset)
{
    if (!call->items && type->flags & SWIFT_CONSTRUCTIBLE) {
        add_step(builder, (step_t){STEP_FIELDS, offset, .type = type});
        return;
    }
    const syntax_t *item = call->items;
    EACH (field_t, field, type->fields) {
        if (item && g_strcmp0(item->label, field->name) == 0 &&
            !(field->is_constant && field->value)) {
            build_property(builder, item, field, offset + field->offset);
            item = item->next;
        } else if (field->has_default) {
            add_step(builder, (step_t){STEP_FIELD, offset, field->index, .type = type});
        } else {
            refuse_missing(call, type, field);
        }
    }
    if (item) refuse(item->place, "'%s' takes no such argument here", type->spelling);
}

static void build_object(const builder_t *builder, const syntax_t *call, type_t *type,
                         uint32_t offset)
{
    if (call->items) refuse(call->items->place, "'%s' takes no arguments", type->spelling);
    for (const type_t *part = type; part && !(part->flags & SWIFT_CONSTRUCTIBLE);
         part = part->superclass) {
        EACH (field_t, field, part->fields)
            if (!field->has_default) refuse_missing(call, type, field);
    }
    add_step(builder, (step_t){STEP_OBJECT, offset, .type = type});
}

// `Int8(1)` only gives a literal its type. `Int("1")` and `Int(1.5)` would have to run code.
static bool is_own_literal(const syntax_t *value, const type_t *type)
{
    if (type->kind <= SWIFT_FLOAT && value->kind == SYNTAX_INTEGER) return true;
    if (type->kind == SWIFT_COLLECTION ||
        (type->kind <= SWIFT_STRING && value->kind == SYNTAX_CALL))
        return true;
    return value->kind == SYNTAX_FLOAT    ? type->kind == SWIFT_FLOAT
           : value->kind == SYNTAX_STRING ? type->kind == SWIFT_STRING
                                          : value->kind == SYNTAX_BOOL && type->kind == SWIFT_BOOL;
}

static void build_call(const builder_t *builder, const syntax_t *call, type_t *type,
                       uint32_t offset)
{
    const syntax_t *item = call->items;
    bool is_plain = type->kind <= SWIFT_STRING;
    if (type->kind == SWIFT_STRUCT)
        build_struct(builder, call, type, offset);
    else if (type->kind == SWIFT_CLASS || type->kind == SWIFT_OBJC_CLASS)
        build_object(builder, call, type, offset);
    else if (type->kind == SWIFT_COLLECTION && !item)
        note_collection(builder, call);
    else if (item && !item->next && !item->label && is_own_literal(item, type))
        build_value(builder, item, type, offset);
    else if (!is_plain || item || g_str_equal(type->name, "Character"))
        refuse(call->place, "this initializer of '%s' is not supported", type->spelling);
    else if (type->kind == SWIFT_STRING)
        add_step(builder, (step_t){STEP_STRING, offset, .text = ""});
}

static void build_any(const builder_t *builder, const syntax_t *value, uint32_t offset)
{
    type_t *type = infer_type(builder->module, value, builder->field->owner);
    if (type->kind == SWIFT_ANY) refuse_mismatch(value, type);
    lay_out_value(builder->module, type, value->place);
    build_value(builder, value, type, offset);
    add_step(builder, (step_t){STEP_METADATA, offset + SWIFT_ANY_BUFFER, .type = type});
    if (type->size > SWIFT_ANY_BUFFER || type->flags & SWIFT_PINNED)
        note_unconstructible(builder, value,
                             "an Any that needs a box for its value cannot be constructed");
}

static void build_literal(const builder_t *builder, const syntax_t *value, type_t *type,
                          uint32_t offset)
{
    uint64_t bits = 0;
    if (value->kind == SYNTAX_STRING && type->kind == SWIFT_STRING) {
        if (g_str_equal(type->name, "Character") && !is_one_character(value->bytes))
            refuse(value->place, "a Character is exactly one character");
        add_step(builder,
                 (step_t){STEP_STRING, offset, value->bytes->len, .text = value->bytes->str});
        return;
    }
    if (value->kind == SYNTAX_BOOL && type->kind == SWIFT_BOOL)
        bits = g_str_equal(value->text, "true");
    else if ((value->kind != SYNTAX_INTEGER && value->kind != SYNTAX_FLOAT) ||
             !number_bits(builder->module, value, type, &bits))
        refuse_mismatch(value, type);
    if (bits) add_step(builder, (step_t){STEP_BYTES, offset, type->size, .bits = bits});
}

static bool converts(const type_t *from, const type_t *to)
{
    if (to->kind == SWIFT_ANY_OBJECT) return is_reference(from);
    while (from && from != to)
        from = from->superclass;
    return from;
}

static void build_value(const builder_t *builder, const syntax_t *value, type_t *type,
                        uint32_t offset)
{
    const syntax_t *head = value->kind == SYNTAX_CALL ? value->base : value;
    type_t *scope = builder->field->owner;
    // A value that names its type. For anything else that has a name, this is the error.
    bool is_named =
        head->kind != SYNTAX_CASE && (value->kind == SYNTAX_CALL || value->kind == SYNTAX_NAME);
    type_t *named = is_named ? infer_type(builder->module, value, scope) : NULL;

    // The payload's tag is 0, so wrapping a value in an optional takes no step.
    while (type->kind == SWIFT_OPTIONAL && type != named && value->kind != SYNTAX_NIL &&
           !(head->kind == SYNTAX_CASE && find_field(type, head->text)))
        type = payload_of(type);

    if (type->kind == SWIFT_ANY) {
        build_any(builder, value, offset);
    } else if (named) {
        if (!converts(named, type)) refuse_mismatch(value, type);
        lay_out_value(builder->module, named, value->place);
        if (names_a_case(builder->module, head, scope))
            build_case(builder, value, head, named, offset);
        else
            build_call(builder, value, named, offset);
    } else if (head->kind == SYNTAX_CASE) {
        build_case(builder, value, head, type, offset);
    } else if (value->kind == SYNTAX_NIL && type->kind == SWIFT_OPTIONAL) {
        build_nil(builder, type, offset);
    } else if (value->kind == SYNTAX_TUPLE && type->kind == SWIFT_TUPLE) {
        build_elements(builder, value, type, offset);
    } else if (value->kind == SYNTAX_ARRAY || value->kind == SYNTAX_DICTIONARY) {
        build_collection(builder, value, type);
    } else {
        build_literal(builder, value, type, offset);
    }
}

static void check_field(module_t *module, field_t *field)
{
    builder_t builder = {module, field};
    if (field->value)
        build_property(&builder, field->value, field, 0);
    else if (field->has_default)
        build_nil(&builder, field->type, 0);
}

void check_values(module_t *module)
{
    EACH (type_t, type, module->types)
        EACH (field_t, field, type->fields)
            check_field(module, field);
    EACH (field_t, global, module->globals)
        check_field(module, global);
}
