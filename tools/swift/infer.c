// Infers a property's type from its initial value: a literal, a case or `T(...)`.
//
// When compiling, the module has no functions or initializers of its own, so those forms mean what
// they seem to. A survey must first rule out whatever else they could mean.
#include "tools/swift/module.h"

G_NORETURN static void refuse_to_infer(const syntax_t *value)
{
    refuse(value->place, "its type is inferred from its initial value");
}

bool names_a_case(module_t *module, const syntax_t *syntax, type_t *scope)
{
    if (syntax->kind != SYNTAX_NAME) return syntax->kind == SYNTAX_CASE;
    if (!syntax->base || named_module(module, syntax->base, scope)) return false;
    type_t *type = resolve_type(module, syntax->base, scope);
    return has_cases(type) && !declarations_named(type, syntax->text);
}

static bool is_literal(const syntax_t *value)
{
    return value->kind >= SYNTAX_INTEGER && value->kind <= SYNTAX_BOOL;
}

static type_t *infer_literal(module_t *module, const syntax_t *value)
{
    // A module that declares the second name changes the type of such literals.
    static const char *const types[][2] = {[SYNTAX_INTEGER] = {"Int", "IntegerLiteralType"},
                                           [SYNTAX_FLOAT] = {"Double", "FloatLiteralType"},
                                           [SYNTAX_STRING] = {"String", "StringLiteralType"},
                                           [SYNTAX_BOOL] = {"Bool", "BooleanLiteralType"}};
    if (module->is_survey && declarations_named(&module->top, types[value->kind][1]))
        refuse_to_infer(value);
    return builtin_of(module, types[value->kind][0], NULL, NULL);
}

// The type of a list's items or, in pairs, of every other one. When compiling, checking the values
// catches those that differ.
static type_t *infer_element(module_t *module, const syntax_t *first, bool is_pair, type_t *scope)
{
    const syntax_t *model = first;
    for (const syntax_t *item = first; item; item = item->next) {
        if (module->is_survey && !is_literal(item)) return inferred_argument(module, item->place);
        if (model->kind == SYNTAX_INTEGER && item->kind == SYNTAX_FLOAT) model = item;
        if (is_pair && !(item = item->next)) break;
    }
    return infer_type(module, model, scope);
}

// Whether `T(...)` may call an `init?`, and so give an optional.
static bool may_fail(module_t *module, type_t *type, const syntax_t *call)
{
    const syntax_t *item = call->items;
    if (!type->declaration) {
        const GPtrArray *extended =
            type->name ? declarations_named(&module->standard, type->name) : NULL;
        if (extended && ((const type_t *)extended->pdata[0])->has_failable_init) return true;
        if (!item || type->kind == SWIFT_COLLECTION) return false;
        return type->kind > SWIFT_STRING || item->next || item->label || !is_literal(item) ||
               (item->kind == SYNTAX_STRING && type->kind != SWIFT_STRING);
    }
    // The initializers that objro does not see, such as `init?(rawValue:)`, take arguments.
    type_t *declaration = type->declaration;
    bool has_unseen = type->kind == SWIFT_ENUM || type->place.source == module->standard_source;
    EACH (type_t, ancestor, ancestors_of(module, declaration)) {
        if (ancestor->has_failable_init) return true;
        has_unseen |= ancestor->kind == KIND_UNKNOWN || ancestor->kind == SWIFT_OBJC_CLASS;
    }
    return declaration->has_failable_init || (item && has_unseen);
}

static type_t *infer_call(module_t *module, const syntax_t *call, type_t *scope)
{
    const syntax_t *callee = call->base;
    type_t *type = resolve_type(module, callee, scope);
    if (!module->is_survey) return type;
    bool is_name = callee->kind == SYNTAX_NAME;
    if (is_name && g_hash_table_contains(module->value_names, callee->text)) refuse_to_infer(call);
    if (type->kind == KIND_UNKNOWN) {
        // A name that looks like a type's explains more than that the type is inferred.
        if (is_name && g_ascii_isupper(callee->text[0])) return type;
        refuse_to_infer(call);
    }
    if (type->kind == SWIFT_CLASS) root_class_of(module, type); // it inherits initializers
    if (may_fail(module, type, call)) refuse_to_infer(call);
    return type;
}

static type_t *infer_case(module_t *module, const syntax_t *value, const syntax_t *name,
                          type_t *scope)
{
    type_t *type = resolve_type(module, name->base, scope);
    if (!module->is_survey) return type;
    // Otherwise it is a static member, or a case used as a function.
    const field_t *chosen = find_field(type, name->text);
    bool is_called = value != name;
    if (!chosen || chosen->obstacle || is_called != (chosen->annotation || chosen->type) ||
        (is_called && g_hash_table_contains(module->value_names, name->text)))
        refuse_to_infer(value);
    return type;
}

static type_t *infer_shape(module_t *module, const syntax_t *value, type_t *scope)
{
    const syntax_t *items = value->items, *head = value->kind == SYNTAX_CALL ? value->base : value;
    if (is_literal(value)) return infer_literal(module, value);
    if (value->kind == SYNTAX_TUPLE)
        return tuple_type(module, type_items(module, value, scope, infer_type));
    if (value->kind == SYNTAX_ARRAY && items)
        return builtin_of(module, "Array", infer_element(module, items, false, scope), NULL);
    if (value->kind == SYNTAX_DICTIONARY && items) {
        type_t *key = infer_element(module, items, true, scope);
        return builtin_of(module, "Dictionary", key,
                          infer_element(module, items->next, true, scope));
    }
    if (head->kind == SYNTAX_NAME && names_a_case(module, head, scope))
        return infer_case(module, value, head, scope);
    if (value->kind == SYNTAX_CALL && head->kind != SYNTAX_CASE)
        return infer_call(module, value, scope);
    if (module->is_survey) refuse_to_infer(value);
    if (value->kind == SYNTAX_NAME || value->kind == SYNTAX_OPTIONAL ||
        value->kind == SYNTAX_FUNCTION)
        refuse(value->place,
               "objro compiles only initial values that are a literal, a case or 'T(...)'");
    refuse(value->place, "cannot infer a type from this value; give one");
}

type_t *infer_type(module_t *module, const syntax_t *value, type_t *scope)
{
    return type_or_unknown(module, value, scope, infer_shape);
}
