// Parses terms: type expressions, and the values that may initialize a property.
#include "tools/swift/parse/parser.h"

syntax_t *new_syntax(syntax_kind_t kind, place_t place)
{
    syntax_t *syntax = JOB_NEW(syntax_t, 1);
    *syntax = (syntax_t){.kind = kind, .height = 1, .place = place};
    return syntax;
}

// Suffixes deepen a tree without recursion here, but later passes recurse through it.
static syntax_t *adopt_child(syntax_t *parent, syntax_t *child)
{
    parent->height = MAX(parent->height, child->height + 1);
    check_nesting(parent->place, parent->height);
    return child;
}

static syntax_t *wrap_syntax(syntax_kind_t kind, syntax_t *base)
{
    syntax_t *syntax = new_syntax(kind, base->place);
    syntax->base = adopt_child(syntax, base);
    return syntax;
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
    if (token.kind == TOKEN_WORD && !parser->module->is_survey && is_keyword(name))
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
    stops_t stops = {*close == '>' ? ", >" : ", =", .in_brackets = true};
    for (syntax_t **end = &list->items; !skip(parser, close); end = &(*end)->next) {
        const char *label = labelled ? parse_label(parser) : NULL;
        *end = adopt_child(list, parse_or_skip(parser, stops));
        (*end)->label = label;
        // A payload may have a default value.
        if (skip_in_survey(parser, "=", "operators and default values"))
            skip_to_stop(parser, (stops_t){",", .in_brackets = true});
        if (looking_at(parser, "{")) survey_only(parser, "closures");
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
    if (throws && looking_at(parser, "(")) {
        survey_only(parser, "typed throws");
        skip_token_or_group(parser);
    }
    if (!is_async && !throws && !looking_at(parser, "->")) {
        if (!list->items || list->items->next) return list;
        if (list->items->label) refuse(list->place, "a tuple of one element cannot have a label");
        return list->items;
    }
    expect(parser, "->");
    list->kind = SYNTAX_FUNCTION;
    list->text = is_async ? (throws ? " async throws" : " async") : (throws ? " throws" : "");
    list->base = adopt_child(list, parse_term(parser));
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
        *end = adopt_child(list, parse_or_skip(parser, (stops_t){", :", .in_brackets = true}));
        if (end == &list->items && looking_at(parser, ":")) list->kind = SYNTAX_DICTIONARY;
        if (list->kind == SYNTAX_DICTIONARY) {
            // In `[a ? b : c]` the colon follows no key.
            if ((*end)->kind == SYNTAX_SKIPPED) refuse((*end)->place, "expected a key");
            expect(parser, ":");
            end = &(*end)->next;
            *end = adopt_child(list, parse_or_skip(parser, (stops_t){",", .in_brackets = true}));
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
    if (kind != TOKEN_INTEGER && kind != TOKEN_FLOAT) {
        survey_only(parser, "operators");
        expected(parser, "a number");
    }
    syntax_t *number = parse_literal(parser, kind == TOKEN_FLOAT ? SYNTAX_FLOAT : SYNTAX_INTEGER);
    if (is_negative) number->text = formatted("-%s", number->text);
    number->place = first.place;
    return number;
}

static syntax_t *with_arguments(parser_t *parser, syntax_t *name)
{
    parser_t ahead = *parser;
    if (parser->module->is_survey && !skip_generic_arguments(&ahead)) return name;
    if (skip(parser, "<")) {
        if (looking_at(parser, ">")) expected(parser, "a type");
        parse_items(parser, name, false, ">");
    }
    return name;
}

static void refuse_other_expressions(const parser_t *parser)
{
    static const struct {
        const char *words, *feature;
    } others[] = {
        {"{", "closures"},
        {"\\", "key paths"},
        {"try await if switch self super", "expressions"},
        {"inout", "inout parameters"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        if (looking_at(parser, others[i].words)) survey_only(parser, others[i].feature);
    if (*parser->token.place.at == '#') survey_only(parser, "macros and raw strings");
    if (looking_at(parser, "Self")) survey_only(parser, "uses of 'Self'");
}

static syntax_t *parse_primary(parser_t *parser)
{
    token_t token = parser->token;
    if (looking_at(parser, "(")) return parse_tuple_or_function(parser);
    if (looking_at(parser, "[")) return parse_brackets(parser);
    if (looking_at(parser, "nil")) return parse_literal(parser, SYNTAX_NIL);
    if (looking_at(parser, "true false")) return parse_literal(parser, SYNTAX_BOOL);
    if (token.kind == TOKEN_STRING) return parse_literal(parser, SYNTAX_STRING);
    if (token.kind == TOKEN_INTEGER || token.kind == TOKEN_FLOAT || looking_at(parser, "- +"))
        return parse_number(parser);
    if (skip(parser, ".")) {
        syntax_t *member = new_syntax(SYNTAX_CASE, token.place);
        member->text = parse_any_word(parser);
        return member;
    }
    refuse_other_expressions(parser);
    // `~Copyable` lifts a requirement, so it asks no more of a type than Any does.
    bool is_lifted = skip_in_survey(parser, "~", "operators and noncopyable types");
    if (!at_name(parser) || looking_at(parser, "if")) expected(parser, "a type or a value");
    syntax_t *name = new_syntax(SYNTAX_NAME, token.place);
    name->text = parse_name(parser);
    if (is_lifted) name->text = "Any";
    if (token_is(&token, "class")) name->text = "AnyObject"; // `protocol P: class`
    return with_arguments(parser, name);
}

static syntax_t *parse_suffixed(parser_t *parser)
{
    syntax_t *term = parse_primary(parser);
    for (;;) {
        if (is_attached(parser) && skip(parser, "? !")) {
            term = wrap_syntax(SYNTAX_OPTIONAL, term);
        } else if (!parser->token.starts_line && skip(parser, "(")) {
            term = wrap_syntax(SYNTAX_CALL, term);
            parse_items(parser, term, true, ")");
        } else if (skip(parser, ".")) {
            if (looking_at(parser, "Type Protocol self")) survey_only(parser, "metatypes");
            term = wrap_syntax(SYNTAX_NAME, term);
            term->place = parser->token.place;
            term->text = parse_any_word(parser);
            with_arguments(parser, term);
        } else {
            return term;
        }
    }
}

static syntax_t *parse_composition(parser_t *parser)
{
    syntax_t *last = parse_suffixed(parser);
    if (!looking_at(parser, "&")) return last;
    syntax_t *list = new_syntax(SYNTAX_COMPOSITION, last->place);
    list->items = adopt_child(list, last);
    for (; skip_in_survey(parser, "&", "operators and protocol compositions"); last = last->next)
        last->next = adopt_child(list, parse_suffixed(parser));
    return list;
}

// Of the attributes of a type, only a calling convention changes its layout. The parser is past
// the `@`.
static syntax_t *parse_attributed(parser_t *parser)
{
    token_t name = parser->token;
    parse_name(parser);
    if (token_is(&name, "convention")) {
        expect(parser, "(");
        expect(parser, "c");
        expect(parser, ")");
        return wrap_syntax(SYNTAX_C_FUNCTION, parse_term(parser));
    }
    if (token_is(&name, "isolated")) skip_token_or_group(parser);
    if (token_is(&name, "differentiable")) refuse(name.place, "this function has derivatives");
    return parse_term(parser);
}

// These words are keywords only before a type.
static bool at_prefix(const parser_t *parser, const char *words)
{
    if (!looking_at(parser, words)) return false;
    parser_t next = look_ahead(parser);
    return !next.token.starts_line && !is_attached(&next) &&
           (at_name(&next) || looking_at(&next, "( [ ~ @"));
}

static syntax_t *parse_prefixed(parser_t *parser)
{
    if (skip_in_survey(parser, "@", "attributes")) return parse_attributed(parser);
    if (at_prefix(parser, "any")) {
        skip_in_survey(parser, "any", "protocol existentials");
        return wrap_syntax(SYNTAX_ANY, parse_composition(parser));
    }
    if (at_prefix(parser, "some")) survey_only(parser, "opaque types");
    if (at_prefix(parser, "borrowing consuming isolated sending"))
        survey_only(parser, "parameter modifiers");
    return parse_composition(parser);
}

syntax_t *parse_term(parser_t *parser)
{
    check_nesting(parser->token.place, ++parser->module->depth);
    syntax_t *term = parse_prefixed(parser);
    parser->module->depth--;
    return term;
}

typedef struct {
    parser_t parser;
    syntax_t *term;
} trial_t;

static void try_term(G_GNUC_UNUSED module_t *module, void *argument)
{
    trial_t *trial = argument;
    trial->term = parse_term(&trial->parser);
}

// The start of some source text, on one line.
static const char *excerpt(const char *at, const char *end)
{
    enum { MAX_EXCERPT = 60 };
    GString *text = new_text();
    for (; at < end && text->len < MAX_EXCERPT; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (!g_unichar_isspace(c) && !g_unichar_iscntrl(c))
            g_string_append_unichar(text, c);
        else if (text->len && text->str[text->len - 1] != ' ')
            g_string_append_c(text, ' ');
    }
    return g_string_append(text, at < end ? "..." : "")->str;
}

syntax_t *parse_or_skip(parser_t *parser, stops_t stops)
{
    module_t *module = parser->module;
    trial_t trial = {*parser, NULL};
    if (!attempt(module, try_term, &trial) &&
        (!module->is_survey || at_stop(&trial.parser, stops))) {
        *parser = trial.parser;
        return trial.term;
    }
    syntax_t *skipped = new_syntax(SYNTAX_SKIPPED, parser->token.place);
    skip_to_stop(parser, stops);
    skipped->text = excerpt(skipped->place.at, parser->previous.end);
    return skipped;
}
