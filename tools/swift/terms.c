// Parses terms: type expressions, and the values that may initialize a property.
#include "tools/swift/lexer.h"

static syntax_t *new_syntax(syntax_kind_t kind, place_t place)
{
    syntax_t *syntax = JOB_NEW(syntax_t, 1);
    *syntax = (syntax_t){.kind = kind, .height = 1, .place = place};
    return syntax;
}

// Suffixes deepen a tree without recursion here, but later passes recurse through it.
static syntax_t *adopt(syntax_t *parent, syntax_t *child)
{
    parent->height = MAX(parent->height, child->height + 1);
    check_nesting(parent->place, parent->height);
    return child;
}

static syntax_t *wrap(syntax_kind_t kind, syntax_t *base)
{
    syntax_t *syntax = new_syntax(kind, base->place);
    syntax->base = adopt(syntax, base);
    return syntax;
}

static bool at_name(const parser_t *parser)
{
    return parser->token.kind == TOKEN_WORD || parser->token.kind == TOKEN_QUOTED;
}

// After a dot or before a colon, a keyword is a name too.
static const char *parse_any_word(parser_t *parser)
{
    if (!at_name(parser)) expected(parser, "a name");
    return token_text(parser, advance(parser));
}

const char *parse_name(parser_t *parser)
{
    token_t token = parser->token;
    const char *name = parse_any_word(parser);
    if (token.kind == TOKEN_WORD && is_keyword(name))
        refuse(token.place, "expected a name, not the keyword '%s'", name);
    return name;
}

static const char *parse_label(parser_t *parser)
{
    if (!at_name(parser)) return NULL;
    parser_t ahead = *parser;
    // A function type's parameter may be documented as `_ name:`.
    bool is_ignored = skip(&ahead, "_");
    token_t label = at_name(&ahead) ? advance(&ahead) : ahead.token;
    if (!skip(&ahead, ":")) return NULL;
    *parser = ahead;
    return is_ignored ? NULL : token_text(parser, label);
}

static void parse_items(parser_t *parser, syntax_t *list, bool labelled, const char *close)
{
    for (syntax_t **end = &list->items; !skip(parser, close); end = &(*end)->next) {
        const char *label = labelled ? parse_label(parser) : NULL;
        *end = adopt(list, parse_term(parser));
        (*end)->label = label;
        if (!looking_at(parser, close) && !skip(parser, ","))
            expected(parser, formatted("',' or '%s'", close));
    }
}

syntax_t *parse_parentheses(parser_t *parser)
{
    syntax_t *list = new_syntax(SYNTAX_TUPLE, advance(parser).place);
    parse_items(parser, list, true, ")");
    return list;
}

static syntax_t *parse_tuple_or_function(parser_t *parser)
{
    syntax_t *list = parse_parentheses(parser);
    bool is_async = skip(parser, "async"), throws = skip(parser, "throws");
    if (!is_async && !throws && !looking_at(parser, "->")) {
        if (!list->items || list->items->next) return list;
        if (list->items->label) refuse(list->place, "a tuple of one element cannot have a label");
        return list->items;
    }
    expect(parser, "->");
    list->kind = SYNTAX_FUNCTION;
    list->text = is_async ? (throws ? " async throws" : " async") : (throws ? " throws" : "");
    list->base = adopt(list, parse_term(parser));
    return list;
}

static syntax_t *parse_brackets(parser_t *parser)
{
    syntax_t *list = new_syntax(SYNTAX_ARRAY, advance(parser).place);
    if (skip(parser, ":")) {
        expect(parser, "]");
        list->kind = SYNTAX_DICTIONARY;
        return list;
    }
    for (syntax_t **end = &list->items; !skip(parser, "]"); end = &(*end)->next) {
        *end = adopt(list, parse_term(parser));
        if (end == &list->items && looking_at(parser, ":")) list->kind = SYNTAX_DICTIONARY;
        if (list->kind == SYNTAX_DICTIONARY) {
            expect(parser, ":");
            end = &(*end)->next;
            *end = adopt(list, parse_term(parser));
        }
        if (!looking_at(parser, "]") && !skip(parser, ",")) expected(parser, "',' or ']'");
    }
    return list;
}

static syntax_t *parse_literal(parser_t *parser, syntax_kind_t kind)
{
    token_t token = advance(parser);
    syntax_t *literal = new_syntax(kind, token.place);
    literal->text = token_text(parser, token);
    literal->bytes = token.bytes;
    return literal;
}

static syntax_t *parse_number(parser_t *parser)
{
    token_t first = parser->token;
    bool is_negative = skip(parser, "-");
    if (!is_negative) skip(parser, "+");
    token_kind_t kind = parser->token.kind;
    if (kind != TOKEN_INTEGER && kind != TOKEN_FLOAT) expected(parser, "a number");
    syntax_t *number = parse_literal(parser, kind == TOKEN_FLOAT ? SYNTAX_FLOAT : SYNTAX_INTEGER);
    if (is_negative) number->text = formatted("-%s", number->text);
    number->place = first.place;
    return number;
}

static syntax_t *with_arguments(parser_t *parser, syntax_t *name)
{
    if (skip(parser, "<")) {
        if (looking_at(parser, ">")) expected(parser, "a type");
        parse_items(parser, name, false, ">");
    }
    return name;
}

static void refuse_unsupported(const parser_t *parser)
{
    static const struct {
        const char *start, *what;
    } unsupported[] = {
        {"{", "closures"},
        {"@", "attributes"},
        {"#", "macros and raw strings"},
        {"inout", "inout parameters"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(unsupported); i++)
        if (looking_at(parser, unsupported[i].start))
            refuse(parser->token.place, "%s are not supported", unsupported[i].what);
}

static syntax_t *parse_primary(parser_t *parser)
{
    token_t token = parser->token;
    if (looking_at(parser, "(")) return parse_tuple_or_function(parser);
    if (looking_at(parser, "[")) return parse_brackets(parser);
    if (looking_at(parser, "nil")) return parse_literal(parser, SYNTAX_NIL);
    if (looking_at(parser, "true") || looking_at(parser, "false"))
        return parse_literal(parser, SYNTAX_BOOL);
    if (token.kind == TOKEN_STRING) return parse_literal(parser, SYNTAX_STRING);
    if (token.kind == TOKEN_INTEGER || token.kind == TOKEN_FLOAT || looking_at(parser, "-") ||
        looking_at(parser, "+"))
        return parse_number(parser);
    if (skip(parser, ".")) {
        syntax_t *member = new_syntax(SYNTAX_CASE, token.place);
        member->text = parse_any_word(parser);
        return member;
    }
    refuse_unsupported(parser);
    if (!at_name(parser)) expected(parser, "a type or a value");
    syntax_t *name = new_syntax(SYNTAX_NAME, token.place);
    name->text = parse_name(parser);
    return with_arguments(parser, name);
}

syntax_t *parse_term(parser_t *parser)
{
    check_nesting(parser->token.place, ++parser->module->depth);
    syntax_t *term = parse_primary(parser);
    for (;;) {
        bool continues = !parser->token.starts_line;
        if (continues && (skip(parser, "?") || skip(parser, "!"))) {
            term = wrap(SYNTAX_OPTIONAL, term);
        } else if (continues && skip(parser, "(")) {
            term = wrap(SYNTAX_CALL, term);
            parse_items(parser, term, true, ")");
        } else if (skip(parser, ".")) {
            term = wrap(SYNTAX_NAME, term);
            term->place = parser->token.place;
            term->text = parse_any_word(parser);
            with_arguments(parser, term);
        } else {
            parser->module->depth--;
            return term;
        }
    }
}
