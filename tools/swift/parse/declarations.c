// Parses declarations into the module. Compiling refuses whatever it cannot honour. A survey skips
// whatever has no storage, and notes an obstacle in a type whose storage it cannot be sure of.
#include "tools/swift/parse/parser.h"

// Where declarations are being read.
typedef struct {
    parser_t *parser;
    source_t *source;
    type_t *owner; // null at the top level
} scope_t;

static const stops_t to_next_declaration = {.marks = ""};

static void parse_declarations(const scope_t *scope);

static bool has_storage(const type_t *owner)
{
    return owner->kind <= SWIFT_CLASS; // not a protocol or an extension
}

static void note_obstacle(type_t *owner, place_t place, const char *message)
{
    if (owner && has_storage(owner) && !owner->obstacle)
        owner->obstacle = new_problem(place, "%s", message);
}

static void note_attributes(type_t *owner, const modifiers_t *modifiers)
{
    if (!owner || !has_storage(owner) || !modifiers->attributes) return;
    if (!owner->attributes) owner->attributes = job_list();
    g_ptr_array_add(owner->attributes, modifiers->attributes);
}

// The type whose tables hold the scope's names.
static type_t *name_holder(const scope_t *scope)
{
    module_t *module = scope->parser->module;
    if (scope->owner) return scope->owner;
    return scope->source == module->standard_source ? &module->standard : &module->top;
}

// Types, properties and cases of one scope share their names. A survey allows namesakes, which
// `#if` and `private` make legal.
static void check_name_is_free(const scope_t *scope, const char *name, place_t place)
{
    const type_t *holder = name_holder(scope);
    if (!scope->parser->module->is_survey &&
        (find_field(holder, name) ||
         (holder->nested_types && g_hash_table_contains(holder->nested_types, name))))
        refuse(place, "'%s' is already declared", name);
}

// Properties and cases

static field_t *parse_field_name(parser_t *parser, const modifiers_t *modifiers)
{
    field_t *field = new_argument(NULL, NULL);
    field->place = parser->token.place;
    field->name = parse_name(parser);
    field->is_final = modifiers->final.at;
    field->ownership = modifiers->ownership;
    field->is_lazy = modifiers->is_lazy;
    field->attributes = modifiers->attributes;
    field->obstacle = modifiers->obstacle;
    return field;
}

static void declare_field(const scope_t *scope, field_t *field)
{
    type_t *owner = scope->owner, *holder = name_holder(scope);
    check_name_is_free(scope, field->name, field->place);
    if (!holder->fields_by_name) holder->fields_by_name = new_table();
    g_hash_table_insert(holder->fields_by_name, (char *)field->name, field);

    GPtrArray *fields = owner ? owner->fields : scope->source->globals;
    field->owner = owner;
    field->index = fields->len;
    g_ptr_array_add(fields, field);
    if (owner && field->place.condition != owner->place.condition)
        field->obstacle = new_problem(field->place, "it depends on '#if'");
}

// Skips a block of accessors, if one comes next. Returns whether the property has storage.
static bool skip_accessors(parser_t *parser, field_t *field)
{
    if (!looking_at(parser, "{")) return true;
    survey_only(parser, "computed properties, observers and closures");
    token_t first = first_accessor(parser);
    skip_token_or_group(parser);
    if (token_is(&first, "willSet didSet")) return true;
    if (field->value) field->obstacle = new_problem(first.place, "it may have an init accessor");
    return field->value;
}

static void parse_variables(const scope_t *scope, const modifiers_t *modifiers)
{
    parser_t *parser = scope->parser;
    type_t *owner = scope->owner;
    bool is_constant = looking_at(parser, "let");
    advance(parser);
    GPtrArray *fields = owner ? owner->fields : scope->source->globals;
    unsigned untyped = fields->len; // in `var x, y: Int`, the type serves both
    do {
        if (looking_at(parser, "( _")) {
            survey_only(parser, "tuple patterns and wildcards");
            note_obstacle(owner, parser->token.place, "a pattern declares several properties");
            skip_to_stop(parser, to_next_declaration);
            return;
        }
        field_t *field = parse_field_name(parser, modifiers);
        field->is_constant = is_constant;
        if (skip(parser, ":"))
            field->annotation = parse_or_skip(parser, (stops_t){.marks = ", = {"});
        if (skip(parser, "="))
            field->value = parse_or_skip(parser, (stops_t){",", .ends_value = true});
        if (!skip_accessors(parser, field)) {
            g_hash_table_add(parser->module->value_names, (char *)field->name);
            note_attributes(owner, modifiers);
            continue;
        }
        if (owner && owner->kind == SWIFT_ENUM)
            refuse(field->place, "an enum cannot have stored properties");
        declare_field(scope, field);
        for (; field->annotation && !field->value && untyped < fields->len; untyped++)
            ((field_t *)fields->pdata[untyped])->annotation = field->annotation;
        if (field->value) untyped = fields->len;
    } while (skip(parser, ","));
}

static void parse_payload(parser_t *parser, type_t *owner, field_t *field)
{
    if (field_at(owner, 0)->annotation) survey_only(parser, "enums with more than one payload");
    const syntax_t *list = parse_parentheses(parser);
    if (!list->items) refuse(list->place, "expected a payload's type");
    field->annotation = list->items->next || list->items->label ? list : list->items;
    if (parser->module->is_survey) return;

    // Generated code takes the case with a payload to be number 0.
    g_ptr_array_insert(owner->fields, 0, g_ptr_array_remove_index(owner->fields, field->index));
    for (unsigned i = 0; i < owner->fields->len; i++)
        field_at(owner, i)->index = i;
}

static void parse_cases(const scope_t *scope, const modifiers_t *modifiers)
{
    parser_t *parser = scope->parser;
    if (!scope->owner || scope->owner->kind != SWIFT_ENUM)
        refuse(parser->token.place, "a case belongs in an enum");
    advance(parser);
    do {
        field_t *field = parse_field_name(parser, modifiers);
        field->is_indirect = modifiers->is_indirect;
        declare_field(scope, field);
        if (looking_at(parser, "(")) parse_payload(parser, scope->owner, field);
        if (field->annotation && modifiers->is_unavailable)
            field->obstacle = new_problem(field->place, "swiftc may drop an unavailable payload");
        if (skip_in_survey(parser, "=", "raw values"))
            skip_to_stop(parser, (stops_t){.marks = ","});
    } while (skip(parser, ","));
}

// Types

static type_t *new_declaration(const scope_t *scope, unsigned kind, const modifiers_t *modifiers)
{
    module_t *module = scope->parser->module;
    type_t *type = new_type(module, kind, NULL);
    type->declaration = type;
    type->place = scope->parser->token.place;
    type->parent = scope->owner;
    type->access = modifiers->access;
    type->obstacle = modifiers->obstacle;
    type->layout_attributes = modifiers->layout_attributes;
    type->is_final = modifiers->final.at;
    type->is_objc = modifiers->is_objc;
    type->is_marker = modifiers->is_marker;
    type->is_wrapper = modifiers->is_wrapper;
    note_attributes(type, modifiers);
    return type;
}

static type_t *parse_type_name(const scope_t *scope, unsigned kind, const modifiers_t *modifiers)
{
    type_t *type = new_declaration(scope, kind, modifiers);
    type->name = parse_name(scope->parser);
    check_name_is_free(scope, type->name, type->place);
    if (scope->owner && scope->owner->kind == KIND_EXTENSION)
        add_field(scope->owner, type->name, type); // for bind_extensions() to declare
    else
        declare_type(name_holder(scope), type);
    g_ptr_array_add(scope->parser->module->declarations, type);
    return type;
}

static void parse_generic_parameters(parser_t *parser, type_t *type)
{
    if (!skip_in_survey(parser, "<", "generic types")) return;
    type->arguments = job_list();
    while (!skip(parser, ">")) {
        if (type->arguments->len == MAX_PARAMETERS)
            refuse(parser->token.place, "a type is limited to %d generic parameters",
                   MAX_PARAMETERS);
        parser_t next = look_ahead(parser);
        if (at_name(&next) && skip(parser, "each let"))
            type->obstacle = new_problem(next.token.place, "a generic parameter is not one type");
        field_t *parameter = parse_field_name(parser, &(modifiers_t){0});
        parameter->type = new_type(parser->module, KIND_UNKNOWN, parameter->name);
        parameter->type->spelling = parameter->name;
        parameter->type->parent = type;
        parameter->type->place = parameter->place;
        if (skip(parser, ":"))
            parameter->type->inherits =
                parse_or_skip(parser, (stops_t){", > where", .in_brackets = true});
        g_ptr_array_add(type->arguments, parameter);
        if (!skip(parser, ",") && !looking_at(parser, ">")) expected(parser, "',' or '>'");
    }
}

static void parse_inheritance(parser_t *parser, type_t *type)
{
    if (!skip(parser, ":")) return;
    if (type->kind != SWIFT_CLASS)
        survey_only(parser,
                    type->kind == SWIFT_ENUM ? "raw values and conformances" : "conformances");
    const syntax_t **end = &type->inherits;
    do {
        syntax_t *entry = parse_or_skip(parser, (stops_t){", { where", .in_brackets = true});
        *end = entry;
        end = (const syntax_t **)&entry->next;
    } while (skip_in_survey(parser, ",", "conformances"));
}

static void skip_where_clause(parser_t *parser, type_t *type)
{
    if (!skip_in_survey(parser, "where", "generic types")) return;
    type->is_constrained = true;
    while (!at_stop(parser, (stops_t){.marks = "{"})) {
        if (type->kind == KIND_PROTOCOL && token_is(&parser->previous, "Self") &&
            looking_at(parser, ":"))
            type->obstacle =
                new_problem(type->place, "'%s' inherits in a where clause", type->name);
        skip_token_or_group(parser);
    }
}

static void parse_body(const scope_t *scope, type_t *type)
{
    parser_t *parser = scope->parser;
    parse_inheritance(parser, type);
    skip_where_clause(parser, type);
    check_nesting(type->place, ++parser->module->depth);
    expect(parser, "{");
    parse_declarations(&(scope_t){parser, scope->source, type});
    expect(parser, "}");
    parser->module->depth--;
}

static void parse_type(const scope_t *scope, const modifiers_t *modifiers)
{
    parser_t *parser = scope->parser;
    token_t keyword = advance(parser);
    unsigned kind = token_is(&keyword, "struct") ? SWIFT_STRUCT
                    : token_is(&keyword, "enum") ? SWIFT_ENUM
                                                 : SWIFT_CLASS;
    type_t *type = parse_type_name(scope, kind, modifiers);
    if (token_is(&keyword, "actor"))
        note_obstacle(type, type->place, "an actor also holds its executor's state");
    g_ptr_array_add(scope->source->types, type);
    parse_generic_parameters(parser, type);
    parse_body(scope, type);
    if (!modifiers->is_indirect) return;
    EACH (field_t, field, type->fields)
        field->is_indirect = true;
}

static void parse_protocol(const scope_t *scope, const modifiers_t *modifiers)
{
    type_t *protocol = parse_type_name(scope, KIND_PROTOCOL, modifiers);
    skip_generic_arguments(scope->parser); // primary associated types
    parse_body(scope, protocol);
}

static void parse_extension(const scope_t *scope, const modifiers_t *modifiers)
{
    type_t *extension = new_declaration(scope, KIND_EXTENSION, modifiers);
    if (scope->owner) refuse(extension->place, "an extension belongs at the top level");
    extension->target = parse_or_skip(scope->parser, (stops_t){": { where", .in_brackets = true});
    g_ptr_array_add(scope->parser->module->extensions, extension);
    parse_body(scope, extension);
}

static void parse_alias(const scope_t *scope, const modifiers_t *modifiers)
{
    parser_t *parser = scope->parser;
    type_t *alias = parse_type_name(scope, KIND_ALIAS, modifiers);
    parse_generic_parameters(parser, alias);
    expect(parser, "=");
    alias->target = parse_or_skip(parser, (stops_t){.marks = "where"});
    skip_where_clause(parser, alias);
}

// Declares a name that stands for a type which the source does not give.
static void parse_unknown_type(const scope_t *scope, const modifiers_t *modifiers)
{
    parse_type_name(scope, KIND_UNKNOWN, modifiers);
    skip_to_stop(scope->parser, to_next_declaration);
}

static void parse_import(const scope_t *scope)
{
    parser_t *parser = scope->parser;
    // These modules would bring NSObject, which is always in scope.
    bool is_known = looking_at(parser, "Swift Foundation ObjectiveC");
    if (!is_known) survey_only(parser, "imports of other modules");
    bool names_a_type = skip(parser, "typealias struct class enum protocol");
    skip(parser, "var let func");
    names_a_type &= !looking_at(parser, "Swift Foundation");
    // `import struct Kit.Range` hides the standard type of that name, in this file.
    for (parser_t next; next = look_ahead(parser), looking_at(&next, ".");)
        *parser = look_ahead(&next);
    if (names_a_type)
        parse_unknown_type(scope, &(modifiers_t){.access = ACCESS_FILE});
    else if (at_name(parser))
        advance(parser);
}

// Everything else

// The name of an operator must not be taken for an unfinished expression.
static void skip_operator(parser_t *parser)
{
    while (parser->token.kind == TOKEN_MARK && !parser->token.starts_line &&
           !looking_at(parser, "; : ( [ { ) ] }"))
        advance(parser);
    parser->previous.kind = TOKEN_WORD;
}

// Skips a member with no storage, or a statement.
static void skip_declaration(const scope_t *scope, const modifiers_t *modifiers)
{
    parser_t *parser = scope->parser;
    token_t first = parser->token;
    if (skip_in_survey(parser, "func var let", "functions")) {
        if (at_name(parser))
            g_hash_table_add(parser->module->value_names,
                             (char *)token_text(parser, parser->token));
    } else if (skip_in_survey(parser, "init", "initializers")) {
        if (scope->owner && looking_at(parser, "? !")) scope->owner->has_failable_init = true;
    } else if (skip_in_survey(parser, "operator precedencegroup", "operators")) {
        skip_operator(parser);
    } else if (!skip_in_survey(parser, "deinit", "deinitializers") &&
               !skip_in_survey(parser, "subscript", "subscripts") &&
               !skip_in_survey(parser, "#warning #error #sourceLocation", "compiler directives")) {
        bool is_macro = first.kind == TOKEN_MARK && *first.place.at == '#';
        if (is_macro) survey_only(parser, "macros");
        if (!scope->owner && at_name(parser)) survey_only(parser, "statements");
        if (!parser->module->is_survey || looking_at(parser, ") ] }"))
            expected(parser, "a declaration");
        note_obstacle(scope->owner, first.place,
                      is_macro ? "a macro may add storage" : "objro cannot read this member");
        skip_token_or_group(parser);
    }
    note_attributes(scope->owner, modifiers);
    skip_to_stop(parser, to_next_declaration);
}

static void check_modifiers(const scope_t *scope, const modifiers_t *modifiers)
{
    const parser_t *parser = scope->parser;
    bool is_variable = looking_at(parser, "var let");
    if (modifiers->ownership && !is_variable)
        refuse(modifiers->ownership_place, "only a property can be weak or unowned");
    if (modifiers->final.at && !looking_at(parser, "class func subscript actor") &&
        !(is_variable && scope->owner && scope->owner->kind == SWIFT_CLASS))
        refuse(modifiers->final, "only a class or its property can be final");
}

// `actor` is a keyword only before a name.
static bool at_actor(const parser_t *parser)
{
    if (!looking_at(parser, "actor")) return false;
    survey_only(parser, "actors");
    parser_t next = look_ahead(parser);
    return at_name(&next) && !next.token.starts_line && !looking_at(&next, "in is as else");
}

static bool at_end(const scope_t *scope)
{
    const parser_t *parser = scope->parser;
    return parser->token.kind == TOKEN_END || (scope->owner && looking_at(parser, "}"));
}

static void parse_declaration(const scope_t *scope)
{
    parser_t *parser = scope->parser;
    bool is_survey = parser->module->is_survey;
    modifiers_t modifiers = parse_modifiers(parser);
    if (!is_survey) check_modifiers(scope, &modifiers);
    // A survey has no use for globals, and a `case` outside a type is part of a statement.
    bool wants_storage =
        !is_survey || (scope->owner && has_storage(scope->owner) && !modifiers.is_static &&
                       (!modifiers.is_override || modifiers.is_lazy));
    if (modifiers.is_override && modifiers.obstacle)
        note_obstacle(scope->owner, modifiers.obstacle->place, modifiers.obstacle->message);

    if (is_survey && (at_end(scope) || looking_at(parser, ";")))
        return; // only a directive was left
    if (wants_storage && looking_at(parser, "var let"))
        parse_variables(scope, &modifiers);
    else if (wants_storage && looking_at(parser, "case"))
        parse_cases(scope, &modifiers);
    else if (looking_at(parser, "class struct enum") || at_actor(parser))
        parse_type(scope, &modifiers);
    else if (skip_in_survey(parser, "protocol", "protocols"))
        parse_protocol(scope, &modifiers);
    else if (skip_in_survey(parser, "extension", "extensions"))
        parse_extension(scope, &modifiers);
    else if (skip_in_survey(parser, "typealias", "type aliases"))
        parse_alias(scope, &modifiers);
    else if (skip_in_survey(parser, "associatedtype", "protocols"))
        parse_unknown_type(scope, &modifiers);
    else if (!scope->owner && skip(parser, "import"))
        parse_import(scope);
    else
        skip_declaration(scope, &modifiers);
}

static void parse_declarations(const scope_t *scope)
{
    parser_t *parser = scope->parser;
    place_t start = parser->token.place;
    while (!at_end(scope)) {
        if (skip(parser, ";")) continue;
        parse_declaration(scope);
        if (at_end(scope) || parser->token.starts_line || looking_at(parser, ";")) continue;
        if (!parser->module->is_survey) expected(parser, "';' or a new line");
        // What was skipped may have been a modifier that objro does not know.
        note_obstacle(scope->owner, parser->token.place, "objro cannot read this member");
    }
    if (parser->token.place.condition != start.condition)
        refuse(parser->token.place, "'#if' and '#endif' do not match before here");
}

void parse_source(module_t *module, source_t *source)
{
    parser_t parser = start_parser(source);
    parse_declarations(&(scope_t){&parser, source, NULL});
    if (source == module->standard_source) return;
    g_ptr_array_extend(module->types, source->types, NULL, NULL);
    g_ptr_array_extend(module->globals, source->globals, NULL, NULL);
}

const syntax_t *parse_lone_type(const source_t *source)
{
    parser_t parser = start_parser(source);
    const syntax_t *type = parse_term(&parser);
    if (parser.token.kind != TOKEN_END) expected(&parser, "the end of the type");
    return type;
}
