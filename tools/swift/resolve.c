// Turns the syntax of a type into the type.
#include "tools/swift/module.h"

typedef struct {
    const syntax_t *syntax;
    type_t *scope, *result;
    typer_t *typer;
} typing_t;

static void run_typer(module_t *module, void *argument)
{
    typing_t *typing = argument;
    check_nesting(typing->syntax->place, ++module->depth);
    typing->result = typing->typer(module, typing->syntax, typing->scope);
}

type_t *type_or_unknown(module_t *module, const syntax_t *syntax, type_t *scope, typer_t *typer)
{
    typing_t typing = {syntax, scope, .typer = typer};
    const problem_t *problem = attempt(module, run_typer, &typing);
    return problem ? unknown_type(module, term_spelling(syntax), problem) : typing.result;
}

GPtrArray *type_items(module_t *module, const syntax_t *list, type_t *scope, typer_t *typer)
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

type_t *inferred_argument(module_t *module, place_t place)
{
    return unknown_type(module, "_", new_problem(place, "a generic argument is not written out"));
}

static GPtrArray *generic_arguments(module_t *module, const syntax_t *syntax, type_t *scope,
                                    const char *name, unsigned count)
{
    if (!syntax->items && count && module->is_survey) {
        GPtrArray *inferred = job_list();
        while (inferred->len < count)
            g_ptr_array_add(inferred, new_argument(NULL, inferred_argument(module, syntax->place)));
        return inferred;
    }
    GPtrArray *arguments = type_items(module, syntax, scope, resolve_type);
    if (arguments->len != count)
        refuse(syntax->place, "'%s' takes %u generic argument%s, not %u", name, count,
               count == 1 ? "" : "s", arguments->len);
    return arguments;
}

// Inside a generic type, its name alone means the type with the arguments that it has there.
static GPtrArray *arguments_for(module_t *module, const type_t *declaration, const syntax_t *syntax,
                                type_t *scope)
{
    for (const type_t *outer = scope; outer && !syntax->items; outer = outer->parent)
        if (outer->declaration == declaration) return outer->arguments;
    GPtrArray *arguments = generic_arguments(module, syntax, scope, declaration->spelling,
                                             declaration->arguments->len);
    // If T stands for the protocol P, then `T.Type` means `(any P).Type`, which `P.Type` does not.
    EACH (field_t, argument, arguments)
        if (argument->type->kind == KIND_PROTOCOL || argument->type->kind == KIND_EXISTENTIAL)
            argument->type = explicit_existential(module, argument->type);
    return arguments;
}

static type_t *expand_alias(module_t *module, type_t *alias)
{
    const type_t *declaration = alias->declaration;
    if (declaration->obstacle) give_up(declaration->obstacle);
    if (alias->resolution == PASS_TO_DO) {
        alias->resolution = PASS_UNDER_WAY;
        alias->result = resolve_type(module, declaration->target, alias);
        alias->resolution = PASS_DONE;
    }
    if (!alias->result) refuse(alias->place, "'%s' stands for itself", alias->spelling);
    return alias->result;
}

static const problem_t *not_declared(const module_t *module, const syntax_t *syntax)
{
    if (module->is_survey)
        return new_problem(
            syntax->place, "'%s' is not declared in this module",
            term_spelling(&(syntax_t){SYNTAX_NAME, .text = syntax->text, .base = syntax->base}));
    return new_problem(syntax->place,
                       "cannot find the type '%s' in this module, or among the standard types that"
                       " objro compiles",
                       syntax->text);
}

static type_t *resolve_found(module_t *module, found_t found, const syntax_t *syntax, type_t *scope)
{
    type_t *declaration = found.declaration;
    if (found.argument) return found.argument;
    if (!declaration || declaration->kind == KIND_UNKNOWN) {
        if (!module->is_survey) give_up(not_declared(module, syntax));
        type_t *type = unknown_type(module, term_spelling(syntax), not_declared(module, syntax));
        type->declaration = declaration;
        type->is_foreign = true;
        return type;
    }
    // A protocol's arguments, as in `any Sequence<Int>`, change no layout.
    if (declaration->kind == KIND_PROTOCOL) return declaration;
    if (syntax->items && !declaration->arguments)
        refuse(syntax->place, "'%s' is not generic", declaration->spelling);
    GPtrArray *arguments =
        declaration->arguments ? arguments_for(module, declaration, syntax, scope) : NULL;
    type_t *type = instance_of(module, declaration, found.parent, arguments);
    return type->kind == KIND_ALIAS ? expand_alias(module, type) : type;
}

static type_t *resolve_builtin(module_t *module, const char *name, const syntax_t *syntax,
                               type_t *scope)
{
    return builtin_type(module, name,
                        generic_arguments(module, syntax, scope, name, builtin_arity(name)));
}

static type_t *resolve_standard(module_t *module, const syntax_t *syntax, type_t *scope)
{
    int arity = builtin_arity(syntax->text);
    if (arity >= 0 && (syntax->text[0] != '_' || syntax->place.source == module->standard_source))
        return resolve_builtin(module, syntax->text, syntax, scope);
    return resolve_found(module, find_member(module, &module->standard, syntax), syntax, scope);
}

type_t *named_module(module_t *module, const syntax_t *syntax, type_t *scope)
{
    if (syntax->kind != SYNTAX_NAME || syntax->base || syntax->items) return NULL;
    type_t *holder = g_str_equal(syntax->text, module->name) ? &module->top
                     : g_str_equal(syntax->text, "Swift")    ? &module->standard
                                                             : NULL;
    if (!holder) return NULL;
    found_t hiding = find_in_scope(module, scope, syntax);
    return hiding.declaration || hiding.argument ? NULL : holder;
}

// `P.Type`, for a protocol P, is a metatype of any conforming type, with P's witness tables.
// `P.Protocol` and `(any P).Type` are the metatype of the existential itself.
static type_t *resolve_metatype(module_t *module, const syntax_t *syntax, type_t *scope)
{
    type_t *instance = resolve_type(module, syntax->base, scope);
    if (instance->kind == KIND_METATYPE)
        refuse(syntax->place, "objro does not lay out the metatype of a metatype");
    if (g_str_equal(syntax->text, "Protocol")) instance = explicit_existential(module, instance);
    bool is_open = is_existential(instance) && !instance->is_explicit;
    if (is_open || (instance->kind == KIND_UNKNOWN && !is_parameter(instance)))
        lay_out_value(module, instance, syntax->place);
    return metatype_of(module, instance, WORD + (is_open ? instance->witness_count * WORD : 0));
}

static type_t *resolve_member(module_t *module, const syntax_t *syntax, type_t *scope)
{
    type_t *holder = named_module(module, syntax->base, scope);
    if (holder == &module->standard) return resolve_standard(module, syntax, scope);
    if (!holder) holder = resolve_type(module, syntax->base, scope);
    if (holder->kind == KIND_UNKNOWN && !holder->is_foreign) {
        if (!is_parameter(holder)) give_up(holder->problem);
        refuse(syntax->place, "it depends on the generic parameter '%s'", holder->name);
    }
    return resolve_found(module, find_member(module, holder, syntax), syntax, scope);
}

static type_t *resolve_name(module_t *module, const syntax_t *syntax, type_t *scope)
{
    bool is_quoted = *syntax->place.at == '`';
    if (syntax->base && !is_quoted &&
        (g_str_equal(syntax->text, "Type") || g_str_equal(syntax->text, "Protocol")))
        return resolve_metatype(module, syntax, scope);
    if (syntax->base) return resolve_member(module, syntax, scope);
    if (!is_quoted && g_str_equal(syntax->text, "Self")) {
        const type_t *self = scope && scope->kind == KIND_ALIAS ? scope->parent : scope;
        if (self && (self->kind == SWIFT_STRUCT || self->kind == SWIFT_ENUM)) return (type_t *)self;
        refuse(syntax->place, "'Self' may be any of several types");
    }
    found_t found = find_in_scope(module, scope, syntax);
    if (!found.declaration && !found.argument) return resolve_standard(module, syntax, scope);
    return resolve_found(module, found, syntax, scope);
}

static type_t *resolve_shape(module_t *module, const syntax_t *syntax, type_t *scope)
{
    type_t *base;
    switch (syntax->kind) {
    case SYNTAX_NAME:
        return resolve_name(module, syntax, scope);
    case SYNTAX_OPTIONAL:
        return builtin_of(module, "Optional", resolve_type(module, syntax->base, scope), NULL);
    case SYNTAX_TUPLE:
        return tuple_type(module, type_items(module, syntax, scope, resolve_type));
    case SYNTAX_FUNCTION:
        base = resolve_type(module, syntax->base, scope);
        return function_type(module, type_items(module, syntax, scope, resolve_type), syntax->text,
                             base);
    case SYNTAX_ARRAY:
        return resolve_builtin(module, "Array", syntax, scope);
    case SYNTAX_DICTIONARY:
        return resolve_builtin(module, "Dictionary", syntax, scope);
    case SYNTAX_ANY:
        base = resolve_type(module, syntax->base, scope);
        return base->kind == KIND_METATYPE ? base : explicit_existential(module, base);
    case SYNTAX_COMPOSITION:
        return existential_type(module, type_items(module, syntax, scope, resolve_type), false);
    case SYNTAX_C_FUNCTION:
        return c_function_type(module, resolve_type(module, syntax->base, scope));
    case SYNTAX_SKIPPED:
        refuse(syntax->place, "objro does not lay out '%s'", syntax->text);
    default:
        refuse(syntax->place, "expected a type");
    }
}

type_t *resolve_type(module_t *module, const syntax_t *syntax, type_t *scope)
{
    return type_or_unknown(module, syntax, scope, resolve_shape);
}

type_t *resolve_inherited(module_t *module, const syntax_t *syntax, type_t *type)
{
    // Like an extension, this scope has no members of its own.
    type_t heading = {KIND_EXTENSION, .parent = type->parent, .declaration = type->declaration,
                      .arguments = type->arguments};
    return resolve_type(module, syntax, &heading);
}
