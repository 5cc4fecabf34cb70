// How a survey passes over text without parsing it: by matching brackets, and by knowing what the
// start of the next declaration looks like.
#include "tools/swift/parse/parser.h"

#include <string.h>

static bool at_closer(const parser_t *parser)
{
    return parser->token.kind == TOKEN_END || looking_at(parser, ") ] }");
}

void skip_to_closer(parser_t *parser)
{
    check_nesting(parser->token.place, ++parser->module->depth);
    token_t opener = advance(parser);
    while (!at_closer(parser))
        skip_token_or_group(parser);
    const char *closer = token_is(&opener, "(") ? ")" : token_is(&opener, "[") ? "]" : "}";
    if (parser->token.kind == TOKEN_END)
        refuse(opener.place, "this '%c' is never closed", *opener.place.at);
    if (!looking_at(parser, closer)) expected(parser, formatted("'%s'", closer));
    parser->module->depth--;
}

void skip_token_or_group(parser_t *parser)
{
    if (looking_at(parser, "( [ {")) skip_to_closer(parser);
    advance(parser);
}

// After a dot, a keyword is only a member's name.
static bool at_declaration_keyword(const parser_t *parser)
{
    return looking_at(parser, "associatedtype case class deinit enum extension func import init let"
                              " protocol static struct subscript typealias var") &&
           !token_is(&parser->previous, ".");
}

bool skip_generic_arguments(parser_t *parser)
{
    if (!looking_at(parser, "<")) return false;
    parser_t ahead = *parser;
    unsigned depth = 0;
    do {
        depth += looking_at(&ahead, "<") - looking_at(&ahead, ">");
        bool fits_a_type = at_name(&ahead) ? !at_declaration_keyword(&ahead)
                                           : ahead.token.kind == TOKEN_INTEGER ||
                                                 looking_at(&ahead, "< > ( [ . , : ? ! & ~ @ ->");
        if (!fits_a_type || depth > MAX_NESTING) return false;
        skip_token_or_group(&ahead);
    } while (depth);
    *parser = ahead;
    return true;
}

token_t first_accessor(const parser_t *parser)
{
    parser_t ahead = look_ahead(parser);
    for (;;) {
        if (skip(&ahead, "@")) {
            advance(&ahead);
            if (looking_at(&ahead, "(")) skip_token_or_group(&ahead);
        } else if (!skip(&ahead, "mutating nonmutating")) {
            return ahead.token;
        }
    }
}

// Whether the last token needs another after it. An operator does if a space comes before it: that
// tells `a ??` from `Int??`. A `>` is more likely the end of a list of generic arguments.
static bool is_unfinished(const parser_t *parser)
{
    const token_t *last = &parser->previous;
    if (token_is(last, ", : = ->")) return true;
    const char *start = last->end, *text = last->place.source->text;
    while (start > text && strchr("+-*/%&|^<>=~!?.", start[-1]))
        start--;
    return last->kind == TOKEN_MARK && start < last->end && *start != '>' && start > text &&
           start[-1] == ' ';
}

static bool at_declaration(const parser_t *parser)
{
    if (at_declaration_keyword(parser) || looking_at(parser, CONDITIONAL_DIRECTIVES)) return true;
    if (!parser->token.starts_line || is_unfinished(parser)) return false;
    return at_modifier(parser) || looking_at(parser, "@ actor") ||
           (parser->token.kind == TOKEN_MARK && *parser->token.place.at == '#');
}

bool at_stop(const parser_t *parser, stops_t stops)
{
    if (at_closer(parser) || looking_at(parser, stops.marks)) return true;
    if (stops.in_brackets) return false;
    if (!looking_at(parser, "{")) return looking_at(parser, ";") || at_declaration(parser);
    token_t accessor = first_accessor(parser);
    return stops.ends_value && token_is(&accessor, "willSet didSet init");
}

// The condition of an `if` that gives a value may hold commas, `let` and `case`.
static void skip_condition(parser_t *parser)
{
    while (!at_closer(parser) && !looking_at(parser, "{ " CONDITIONAL_DIRECTIVES))
        skip_token_or_group(parser);
}

void skip_to_stop(parser_t *parser, stops_t stops)
{
    while (!at_stop(parser, stops)) {
        if (looking_at(parser, "if") && !stops.in_brackets && !token_is(&parser->previous, "."))
            skip_condition(parser);
        else if (!is_attached(parser) || !skip_generic_arguments(parser))
            skip_token_or_group(parser);
    }
}
