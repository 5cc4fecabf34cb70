// Follows `#if`. A survey does not know the compiler's flags, so it reads every branch and notes
// in each token's place which branch that is.
#include "tools/swift/parse/parser.h"

// Returns the test without its spaces and comments. It ends with the line, unless in parentheses.
static const char *read_test(parser_t *parser)
{
    GString *test = new_text();
    int open = 0;
    while (parser->token.kind != TOKEN_END && (open > 0 || !parser->token.starts_line)) {
        open += looking_at(parser, "(") - looking_at(parser, ")");
        token_t token = advance(parser);
        g_string_append_len(test, token.place.at, token.end - token.place.at);
    }
    return test->str;
}

static const condition_t *new_branch(parser_t *parser, const char *test, const condition_t *earlier,
                                     const condition_t *outer)
{
    condition_t *branch = JOB_NEW(condition_t, 1);
    // A later branch is taken only if the earlier ones are not, so their tests are part of its own.
    // The address of an interned test stands for its text.
    if (earlier) test = formatted("%p else %s", (const void *)earlier->test, test);
    *branch = (condition_t){g_string_chunk_insert_const(parser->module->strings, test), outer,
                            outer ? outer->depth + 1 : 1};
    check_nesting(parser->token.place, branch->depth);
    return branch;
}

bool parse_conditional(parser_t *parser)
{
    token_t directive = parser->token;
    if (!skip_in_survey(parser, CONDITIONAL_DIRECTIVES, "compiler directives")) return false;
    const condition_t *current = directive.place.condition, *next;
    if (token_is(&directive, "#if"))
        next = new_branch(parser, read_test(parser), NULL, current);
    else if (!current)
        refuse(directive.place, "this has no '#if'");
    else if (token_is(&directive, "#endif"))
        next = current->outer;
    else
        next = new_branch(parser, token_is(&directive, "#else") ? "" : read_test(parser), current,
                          current->outer);
    parser->token.place.condition = next;
    return true;
}
