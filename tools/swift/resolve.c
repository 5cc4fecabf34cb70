// Gives each name its type, each class its superclass, and each property its type.
#include "tools/swift/module.h"

field_t *find_field(const type_t *type, const char *name)
{
    if (type->kind == SWIFT_OPTIONAL) {
        EACH (field_t, field, type->fields)
            if (g_str_equal(field->name, name)) return field;
    }
    return type->fields_by_name ? g_hash_table_lookup(type->fields_by_name, name) : NULL;
}

static void check_ancestry(const type_t *type, unsigned depth)
{
    if (depth > MAX_INHERITANCE)
        refuse(type->place, "inheritance is deeper than the limit of %d classes", MAX_INHERITANCE);
}

// Resolved on demand, since a superclass brings its nested types into scope.
static type_t *superclass_of(module_t *module, type_t *type)
{
    if (!type->inherits || type->inheritance != PASS_TO_DO) return type->superclass;
    type->inheritance = PASS_UNDER_WAY;
    place_t place = type->inherits->place;
    type_t *superclass = resolve_type(module, type->inherits, type->parent);
    if (superclass->kind != SWIFT_CLASS && superclass->kind != SWIFT_OBJC_CLASS)
        refuse(place, "'%s' is not a class", superclass->spelling);
    if (superclass->is_final) refuse(place, "'%s' is final", superclass->spelling);
    unsigned depth = 1;
    for (const type_t *ancestor = superclass; ancestor; ancestor = ancestor->superclass) {
        if (ancestor == type) refuse(place, "'%s' inherits from itself", type->spelling);
        check_ancestry(type, ++depth);
    }
    type->inheritance = PASS_DONE;
    return type->superclass = superclass;
}

static type_t *find_nested(module_t *module, type_t *scope, const char *name)
{
    unsigned depth = 0;
    for (type_t *type = scope; type; type = superclass_of(module, type)) {
        check_ancestry(scope, ++depth);
        type_t *found = type->nested_types ? g_hash_table_lookup(type->nested_types, name) : NULL;
        if (found) return found;
    }
    return NULL;
}

static type_t *find_in_scope(module_t *module, type_t *scope, const char *name)
{
    for (type_t *found; scope; scope = scope->parent)
        if ((found = find_nested(module, scope, name))) return found;
    return find_nested(module, &module->top, name);
}

static bool names_module(module_t *module, const syntax_t *syntax, const char *name, type_t *scope)
{
    return syntax->kind == SYNTAX_NAME && !syntax->base && !syntax->items &&
           g_str_equal(syntax->text, name) && !find_in_scope(module, scope, name);
}

typedef type_t *typer_t(module_t *module, const syntax_t *syntax, type_t *scope);

static GPtrArray *type_items(module_t *module, const syntax_t *list, type_t *scope, typer_t *typer)
{
    static GPtrArray none;
    GPtrArray *fields = list->items ? job_list() : &none;
    GHashTable *labels = NULL;
    for (const syntax_t *item = list->items; item; item = item->next) {
        if (item->label && list->kind == SYNTAX_FUNCTION)
            refuse(item->place, "a function type's parameters cannot have labels");
        if (item->label && !labels) labels = new_table();
        if (item->label && !g_hash_table_add(labels, (char *)item->label))
            refuse(item->place, "the label '%s' is used twice", item->label);
        g_ptr_array_add(fields, new_argument(item->label, typer(module, item, scope)));
    }
    return fields;
}

static type_t *resolve_name(module_t *module, const syntax_t *syntax, type_t *scope)
{
    const syntax_t *base = syntax->base;
    bool may_be_standard = !base || names_module(module, base, "Swift", scope);
    type_t *type = NULL;
    if (!base)
        type = find_in_scope(module, scope, syntax->text);
    else if (names_module(module, base, module->name, scope))
        type = find_nested(module, &module->top, syntax->text);
    else if (!may_be_standard)
        type = find_nested(module, resolve_type(module, base, scope), syntax->text);

    if (type && syntax->items) refuse(syntax->place, "'%s' is not generic", type->spelling);
    if (!type && may_be_standard)
        type = standard_type(module, syntax->text, type_items(module, syntax, scope, resolve_type),
                             syntax->place);
    if (!type) refuse(syntax->place, "cannot find the type '%s'", syntax->text);
    return type;
}

static type_t *resolve_shape(module_t *module, const syntax_t *syntax, type_t *scope)
{
    if (syntax->kind == SYNTAX_NAME) return resolve_name(module, syntax, scope);
    if (syntax->kind == SYNTAX_OPTIONAL)
        return standard_of(module, "Optional", resolve_type(module, syntax->base, scope), NULL);
    if (syntax->kind == SYNTAX_TUPLE)
        return tuple_type(module, type_items(module, syntax, scope, resolve_type));
    if (syntax->kind == SYNTAX_FUNCTION) {
        GPtrArray *parameters = type_items(module, syntax, scope, resolve_type);
        return function_type(module, parameters, syntax->text,
                             resolve_type(module, syntax->base, scope));
    }
    if (syntax->kind != SYNTAX_ARRAY && syntax->kind != SYNTAX_DICTIONARY)
        refuse(syntax->place, "expected a type");
    return standard_type(module, syntax->kind == SYNTAX_ARRAY ? "Array" : "Dictionary",
                         type_items(module, syntax, scope, resolve_type), syntax->place);
}

type_t *resolve_type(module_t *module, const syntax_t *syntax, type_t *scope)
{
    check_nesting(syntax->place, ++module->depth);
    type_t *type = resolve_shape(module, syntax, scope);
    module->depth--;
    return type;
}

bool names_a_case(module_t *module, const syntax_t *syntax, type_t *scope)
{
    if (syntax->kind != SYNTAX_NAME) return syntax->kind == SYNTAX_CASE;
    if (!syntax->base || names_module(module, syntax->base, module->name, scope) ||
        names_module(module, syntax->base, "Swift", scope))
        return false;
    type_t *type = resolve_type(module, syntax->base, scope);
    return has_cases(type) && !find_nested(module, type, syntax->text);
}

// The type of a list's items or, in pairs, of every other one. Checking the values catches those
// that differ.
static type_t *infer_element(module_t *module, const syntax_t *first, bool is_pair, type_t *scope)
{
    const syntax_t *model = first;
    for (const syntax_t *item = first; item; item = item->next) {
        if (model->kind == SYNTAX_INTEGER && item->kind == SYNTAX_FLOAT) model = item;
        if (is_pair && !(item = item->next)) break;
    }
    return infer_type(module, model, scope);
}

type_t *infer_type(module_t *module, const syntax_t *value, type_t *scope)
{
    static const char *const literal_types[SYNTAX_NIL + 1] = {[SYNTAX_INTEGER] = "Int",
                                                              [SYNTAX_FLOAT] = "Double",
                                                              [SYNTAX_STRING] = "String",
                                                              [SYNTAX_BOOL] = "Bool"};
    const syntax_t *items = value->items, *head = value->kind == SYNTAX_CALL ? value->base : value;
    if (literal_types[value->kind])
        return standard_of(module, literal_types[value->kind], NULL, NULL);
    if (value->kind == SYNTAX_TUPLE)
        return tuple_type(module, type_items(module, value, scope, infer_type));
    if (value->kind == SYNTAX_ARRAY && items)
        return standard_of(module, "Array", infer_element(module, items, false, scope), NULL);
    if (value->kind == SYNTAX_DICTIONARY && items) {
        type_t *key = infer_element(module, items, true, scope);
        return standard_of(module, "Dictionary", key,
                           infer_element(module, items->next, true, scope));
    }
    if (head->kind == SYNTAX_NAME && names_a_case(module, head, scope))
        return resolve_type(module, head->base, scope);
    if (value->kind == SYNTAX_CALL && head->kind != SYNTAX_CASE)
        return resolve_type(module, head, scope);
    if (value->kind == SYNTAX_NAME || value->kind == SYNTAX_OPTIONAL ||
        value->kind == SYNTAX_FUNCTION)
        refuse(value->place, "an initial value must be a literal, a case or 'T(...)'");
    refuse(value->place, "cannot infer a type from this value; give one");
}

// Swift starts a variable of such a type at nil.
static bool is_all_optional(const type_t *type)
{
    if (type->kind != SWIFT_TUPLE) return type->kind == SWIFT_OPTIONAL;
    EACH (field_t, element, type->fields)
        if (!is_all_optional(element->type)) return false;
    return true;
}

static void check_ownership(const field_t *field)
{
    if (!is_reference(referent(field)))
        refuse(field->place, "'%s' is not a class, so it cannot be weak or unowned",
               referent(field)->spelling);
    if (field->ownership == SWIFT_WEAK && field->type->kind != SWIFT_OPTIONAL)
        refuse(field->place, "a weak property must be optional");
}

static void resolve_field(module_t *module, field_t *field)
{
    type_t *owner = field->owner;
    if (field->annotation)
        field->type = resolve_type(module, field->annotation, owner);
    else if (field->value)
        field->type = infer_type(module, field->value, owner);
    if (owner && owner->kind == SWIFT_ENUM) return;

    if (!field->type) refuse(field->place, "'%s' needs a type or an initial value", field->name);
    if (field->ownership) check_ownership(field);
    field->has_default = field->value || (!field->is_constant && is_all_optional(field->type));
    if (!owner && !field->has_default)
        refuse(field->place, "the global '%s' needs an initial value", field->name);
    for (const type_t *type = owner ? owner->superclass : NULL; type; type = type->superclass)
        if (find_field(type, field->name))
            refuse(field->place, "'%s' already has a property '%s'", type->spelling, field->name);
}

static void check_whole_ancestry(module_t *module, type_t *type)
{
    unsigned depth = 0;
    for (type_t *ancestor = type; ancestor; ancestor = superclass_of(module, ancestor))
        check_ancestry(type, ++depth);
}

void resolve_module(module_t *module)
{
    EACH (type_t, type, module->types) {
        check_whole_ancestry(module, type);
        EACH (field_t, field, type->fields)
            resolve_field(module, field);
    }
    EACH (field_t, global, module->globals)
        resolve_field(module, global);
}
