// Parses declarations into the module. Whatever it cannot honour, it refuses.
#include "tools/swift/lexer.h"

#include <string.h>

typedef struct {
    place_t final, ownership_place; // `at` is null if the modifier is absent
    swift_ownership_t ownership;
} modifiers_t;

static const struct {
    const char *start, *what;
} unsupported[] = {
    {"func", "functions"},
    {"mutating", "functions"},
    {"init", "initializers"},
    {"convenience", "initializers"},
    {"required", "initializers"},
    {"deinit", "deinitializers"},
    {"subscript", "subscripts"},
    {"protocol", "protocols"},
    {"extension", "extensions"},
    {"typealias", "type aliases"},
    {"actor", "actors"},
    {"operator", "operators"},
    {"static", "static members"},
    {"lazy", "lazy properties"},
    {"override", "overrides"},
    {"dynamic", "dynamic members"},
    {"indirect", "indirect enums"},
    {"@", "attributes"},
    {"#", "compiler directives and macros"},
};

static void parse_declarations(parser_t *parser, source_t *source, type_t *owner);

G_NORETURN static void refuse_feature(place_t place, const char *what)
{
    refuse(place, "%s are not supported; objro compiles only types and their stored properties",
           what);
}

static void refuse_if_at(const parser_t *parser, const char *text, const char *what)
{
    if (looking_at(parser, text)) refuse_feature(parser->token.place, what);
}

// Access control changes neither layout nor what C may name, so it is only read.
static bool skip_access(parser_t *parser)
{
    static const char *const levels[] = {"private", "fileprivate", "internal",
                                         "package", "public",      "open"};
    for (size_t i = 0; i < G_N_ELEMENTS(levels); i++) {
        if (!skip(parser, levels[i])) continue;
        if (skip(parser, "(")) {
            expect(parser, "set");
            expect(parser, ")");
        }
        return true;
    }
    return false;
}

static swift_ownership_t parse_ownership(parser_t *parser)
{
    if (skip(parser, "weak")) return SWIFT_WEAK;
    advance(parser);
    if (!skip(parser, "(")) return SWIFT_UNOWNED;
    bool is_unsafe = skip(parser, "unsafe");
    if (!is_unsafe && !skip(parser, "safe")) expected(parser, "'safe' or 'unsafe'");
    expect(parser, ")");
    return is_unsafe ? SWIFT_UNMANAGED : SWIFT_UNOWNED;
}

static modifiers_t parse_modifiers(parser_t *parser)
{
    modifiers_t modifiers = {0};
    for (;;) {
        place_t place = parser->token.place;
        if (looking_at(parser, "weak") || looking_at(parser, "unowned")) {
            if (modifiers.ownership) refuse(place, "a property takes one of 'weak' and 'unowned'");
            modifiers.ownership_place = place;
            modifiers.ownership = parse_ownership(parser);
        } else if (skip(parser, "final")) {
            modifiers.final = place;
        } else if (!skip_access(parser)) {
            return modifiers;
        }
    }
}

// Types, properties and cases of one scope share their names.
static void declare(type_t *scope, GHashTable **table, const char *name, place_t place,
                    void *declaration)
{
    if (find_field(scope, name) ||
        (scope->nested_types && g_hash_table_contains(scope->nested_types, name)))
        refuse(place, "'%s' is already declared", name);
    if (!*table) *table = new_table();
    g_hash_table_insert(*table, (char *)name, declaration);
}

static field_t *parse_field_name(parser_t *parser, source_t *source, type_t *owner)
{
    module_t *module = parser->module;
    place_t place = parser->token.place;
    const char *name = parse_name(parser);
    field_t *field = owner ? add_field(owner, name, NULL) : new_argument(name, NULL);
    if (!owner) g_ptr_array_add(source->globals, field);
    field->place = place;
    type_t *scope = owner ? owner : &module->top;
    declare(scope, &scope->fields_by_name, name, place, field);
    return field;
}

static void parse_variables(parser_t *parser, source_t *source, type_t *owner,
                            modifiers_t modifiers)
{
    if (owner && owner->kind == SWIFT_ENUM)
        refuse(parser->token.place, "an enum cannot have stored properties");
    bool is_constant = looking_at(parser, "let");
    advance(parser);
    GPtrArray *fields = owner ? owner->fields : source->globals;
    unsigned untyped = fields->len; // in `var x, y: Int`, the type serves both
    do {
        refuse_if_at(parser, "(", "tuple patterns");
        field_t *field = parse_field_name(parser, source, owner);
        field->is_constant = is_constant;
        field->is_final = modifiers.final.at;
        field->ownership = modifiers.ownership;
        if (skip(parser, ":")) field->annotation = parse_term(parser);
        if (skip(parser, "=")) field->value = parse_term(parser);
        refuse_if_at(parser, "{", "computed properties, observers and closures");
        for (; field->annotation && !field->value && untyped < fields->len; untyped++)
            ((field_t *)fields->pdata[untyped])->annotation = field->annotation;
        if (field->value) untyped = fields->len;
    } while (skip(parser, ","));
}

// Moves the case to the front, since the payload's tag is 0.
static void parse_payload(parser_t *parser, type_t *owner, field_t *field)
{
    if (field_at(owner, 0)->annotation)
        refuse(field->place, "enums with more than one payload are not supported");
    const syntax_t *list = parse_parentheses(parser);
    if (!list->items) refuse(list->place, "expected a payload's type");
    field->annotation = list->items->next || list->items->label ? list : list->items;
    g_ptr_array_insert(owner->fields, 0, g_ptr_array_remove_index(owner->fields, field->index));
    for (unsigned i = 0; i < owner->fields->len; i++)
        field_at(owner, i)->index = i;
}

static void parse_cases(parser_t *parser, source_t *source, type_t *owner)
{
    if (!owner || owner->kind != SWIFT_ENUM)
        refuse(parser->token.place, "a case belongs in an enum");
    advance(parser);
    do {
        field_t *field = parse_field_name(parser, source, owner);
        if (looking_at(parser, "(")) parse_payload(parser, owner, field);
        refuse_if_at(parser, "=", "raw values");
    } while (skip(parser, ","));
}

static void parse_type(parser_t *parser, source_t *source, type_t *owner, swift_kind_t kind,
                       bool is_final)
{
    module_t *module = parser->module;
    refuse_if_at(parser, "func", "functions");
    refuse_if_at(parser, "var", "static members");
    place_t place = parser->token.place;
    type_t *type = new_type(module, kind, parse_name(parser));
    type->place = place;
    type->parent = owner;
    type->is_final = is_final;
    type->spelling = owner ? formatted("%s.%s", owner->spelling, type->name) : type->name;
    type->full_name = formatted("%s.%s", module->name, type->spelling);
    type_t *scope = owner ? owner : &module->top;
    declare(scope, &scope->nested_types, type->name, place, type);
    g_ptr_array_add(source->types, type);

    refuse_if_at(parser, "<", "generic types");
    if (skip(parser, ":")) {
        if (kind != SWIFT_CLASS)
            refuse_feature(parser->token.place,
                           kind == SWIFT_ENUM ? "raw values and conformances" : "conformances");
        type->inherits = parse_term(parser);
        if (skip(parser, ",")) refuse_feature(parser->token.place, "conformances");
    }
    check_nesting(place, ++module->depth);
    expect(parser, "{");
    parse_declarations(parser, source, type);
    expect(parser, "}");
    module->depth--;
}

// These modules would bring NSObject, which is always in scope.
static void parse_import(parser_t *parser)
{
    if (!skip(parser, "Swift") && !skip(parser, "Foundation") && !skip(parser, "ObjectiveC"))
        refuse_feature(parser->token.place, "imports of other modules");
}

static void parse_declaration(parser_t *parser, source_t *source, type_t *owner)
{
    if (!owner && skip(parser, "import")) {
        parse_import(parser);
        return;
    }
    modifiers_t modifiers = parse_modifiers(parser);
    for (size_t i = 0; i < G_N_ELEMENTS(unsupported); i++)
        refuse_if_at(parser, unsupported[i].start, unsupported[i].what);
    bool is_variable = looking_at(parser, "var") || looking_at(parser, "let");
    if (modifiers.ownership && !is_variable)
        refuse(modifiers.ownership_place, "only a property can be weak or unowned");
    if (modifiers.final.at && !looking_at(parser, "class") &&
        !(is_variable && owner && owner->kind == SWIFT_CLASS))
        refuse(modifiers.final, "only a class or its property can be final");

    if (is_variable)
        parse_variables(parser, source, owner, modifiers);
    else if (looking_at(parser, "case"))
        parse_cases(parser, source, owner);
    else if (skip(parser, "class"))
        parse_type(parser, source, owner, SWIFT_CLASS, modifiers.final.at);
    else if (skip(parser, "struct"))
        parse_type(parser, source, owner, SWIFT_STRUCT, false);
    else if (skip(parser, "enum"))
        parse_type(parser, source, owner, SWIFT_ENUM, false);
    else if (!owner && parser->token.kind == TOKEN_WORD)
        refuse_feature(parser->token.place, "statements");
    else
        expected(parser, "a declaration");
}

static bool at_end(const parser_t *parser, const type_t *owner)
{
    return parser->token.kind == TOKEN_END || (owner && looking_at(parser, "}"));
}

static void parse_declarations(parser_t *parser, source_t *source, type_t *owner)
{
    while (!at_end(parser, owner)) {
        if (skip(parser, ";")) continue;
        parse_declaration(parser, source, owner);
        if (at_end(parser, owner) || parser->token.starts_line || looking_at(parser, ";")) continue;
        if (parser->token.kind == TOKEN_MARK && strchr("+-*/%&|^<>=~", *parser->token.place.at))
            refuse_feature(parser->token.place, "operators");
        expected(parser, "';' or a new line");
    }
}

void parse_source(module_t *module, source_t *source)
{
    parser_t parser = start_parser(module, source);
    parse_declarations(&parser, source, NULL);
    g_ptr_array_extend(module->types, source->types, NULL, NULL);
    g_ptr_array_extend(module->globals, source->globals, NULL, NULL);
}

const syntax_t *parse_lone_type(module_t *module, const source_t *source)
{
    parser_t parser = start_parser(module, source);
    const syntax_t *type = parse_term(&parser);
    if (parser.token.kind != TOKEN_END) expected(&parser, "the end of the type");
    return type;
}
