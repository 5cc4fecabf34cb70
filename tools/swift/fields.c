// Gives each stored property, case and global its type.
#include "tools/swift/module.h"

// A metatype that can have only one value, such as `Int.Type`, is stored in no bytes. That holds
// only where the declaration itself says so, and not where a generic parameter stands for it.
// `declared` is the field's type in the declaration, and `actual` its type with the arguments.
static type_t *stored_form(module_t *module, const type_t *declared, type_t *actual)
{
    if (!declared->has_metatype || declared->kind != actual->kind) return actual;
    if (declared->kind == SWIFT_OPTIONAL)
        return builtin_of(module, "Optional",
                          stored_form(module, payload_of(declared), payload_of(actual)), NULL);
    if (declared->kind == SWIFT_TUPLE) {
        if (declared->fields->len != actual->fields->len) return actual;
        GPtrArray *elements = job_list();
        EACH (field_t, element, actual->fields) {
            const type_t *model = field_at(declared, element->index)->type;
            g_ptr_array_add(elements,
                            new_argument(element->name, stored_form(module, model, element->type)));
        }
        return tuple_type(module, elements);
    }
    const type_t *instance = declared->result;
    bool varies = instance->kind == SWIFT_CLASS || instance->kind == SWIFT_OBJC_CLASS ||
                  is_parameter(instance) || (is_existential(instance) && !instance->is_explicit);
    return varies ? actual : metatype_of(module, actual->result, 0);
}

static void resolve_field(module_t *module, field_t *field)
{
    type_t *owner = field->owner, *type = NULL;
    if (field->annotation)
        type = resolve_type(module, field->annotation, owner);
    else if (field->value)
        type = infer_type(module, field->value, owner);
    else if (owner && owner->kind == SWIFT_ENUM)
        return;
    else
        refuse(field->place, "'%s' needs a type or an initial value", field->name);

    // A lazy property is nil until it is first read.
    bool is_weak_by_inference = field->ownership == SWIFT_WEAK && !field->annotation;
    if (field->is_lazy || (module->is_survey && is_weak_by_inference))
        type = builtin_of(module, "Optional", type, NULL);
    const type_t *declared = owner ? field_at(owner->declaration, field->index)->type : NULL;
    field->type = stored_form(module, declared ? declared : type, type);
}

// Swift starts a variable of such a type at nil.
static bool is_all_optional(const type_t *type)
{
    if (type->kind != SWIFT_TUPLE) return type->kind == SWIFT_OPTIONAL;
    EACH (field_t, element, type->fields)
        if (!is_all_optional(element->type)) return false;
    return true;
}

static void resolve_for_compiling(module_t *module, field_t *field)
{
    const type_t *owner = field->owner;
    resolve_field(module, field);
    if (owner && owner->kind == SWIFT_ENUM) return;
    if (field->ownership == SWIFT_WEAK && field->type->kind != SWIFT_OPTIONAL)
        refuse(field->place, "a weak property must be optional");
    field->has_default = field->value || (!field->is_constant && is_all_optional(field->type));
    if (!owner && !field->has_default)
        refuse(field->place, "the global '%s' needs an initial value", field->name);
    for (const type_t *type = owner ? owner->superclass : NULL; type; type = type->superclass)
        if (find_field(type, field->name))
            refuse(field->place, "'%s' already has a property '%s'", type->spelling, field->name);
}

void resolve_module(module_t *module)
{
    EACH (type_t, type, module->types) {
        root_class_of(module, type);
        EACH (field_t, field, type->fields)
            resolve_for_compiling(module, field);
        type->resolution = PASS_DONE;
    }
    EACH (field_t, global, module->globals)
        resolve_for_compiling(module, global);
}

// An attribute that names one of the module's types is no macro. It is a global actor or a result
// builder, which change no storage, or else a property wrapper.
static void check_attributes(module_t *module, const syntax_t *list, type_t *scope, bool is_stored)
{
    for (const syntax_t *attribute = list; attribute; attribute = attribute->next) {
        const type_t *type = find_in_scope(module, scope, attribute).declaration;
        bool is_own = type && type->kind <= SWIFT_CLASS;
        if (is_own && is_stored && type->is_wrapper)
            refuse(attribute->place, "'@%s' is a property wrapper", attribute->text);
        if (!is_own)
            refuse(attribute->place, "'@%s' may be %s", attribute->text,
                   is_stored ? "a property wrapper or a macro" : "a macro that adds storage");
    }
}

static void resolve_declared_fields(module_t *module, void *argument)
{
    type_t *type = argument;
    if (type->obstacle) give_up(type->obstacle);
    for (unsigned i = 0; type->attributes && i < type->attributes->len; i++)
        check_attributes(module, type->attributes->pdata[i], type, false);
    EACH (field_t, field, type->fields) {
        type->culprit = field;
        if (field->obstacle) give_up(field->obstacle);
        check_attributes(module, field->attributes, type, true);
        resolve_field(module, field);
    }
    type->culprit = NULL;
}

void resolve_fields(module_t *module, type_t *type)
{
    type_t *declaration = type->declaration;
    if (!declaration) return;
    if (declaration->resolution == PASS_TO_DO) {
        declaration->resolution = PASS_DONE;
        declaration->obstacle = attempt(module, resolve_declared_fields, declaration);
    }
    if (declaration->obstacle) {
        type->culprit = declaration->culprit;
        give_up(declaration->obstacle);
    }
    // An instance of a generic type gets the declaration's fields, resolved with its own arguments.
    while (type->fields->len < declaration->fields->len) {
        field_t *field = JOB_NEW(field_t, 1);
        *field = *field_at(declaration, type->fields->len);
        field->owner = type;
        resolve_field(module, field);
        g_ptr_array_add(type->fields, field);
    }
}
