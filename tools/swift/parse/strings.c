// Scans string literals and regular expressions.
//
// Compiling needs the contents of a string, and takes only the plain form. A survey needs only to
// find where a literal ends, so that brackets inside it are not counted, and takes every form.
#include "tools/swift/parse/parser.h"

#include <string.h>

static const char *scan_escape(const parser_t *parser, const char *at, GString *bytes)
{
    static const char letters[] = "0tnr\\\"'", meanings[] = "\0\t\n\r\\\"'";
    const char *letter = at[1] ? strchr(letters, at[1]) : NULL;
    if (letter) {
        g_string_append_c(bytes, meanings[letter - letters]);
        return at + 2;
    }
    if (at[1] == '(') refuse_at(parser, at, "string interpolation is not supported");
    if (at[1] != 'u' || at[2] != '{') refuse_at(parser, at, "unknown escape sequence");
    size_t digits = strspn(at + 3, "0123456789abcdefABCDEF");
    gunichar c = digits && digits <= 8 ? g_ascii_strtoull(at + 3, NULL, 16) : (gunichar)-1;
    if (at[3 + digits] != '}' || !g_unichar_validate(c))
        refuse_at(parser, at, "this is not a Unicode scalar");
    g_string_append_unichar(bytes, c);
    return at + digits + 4;
}

static const char *decode_string(const parser_t *parser, const char *start, token_t *token)
{
    if (start[1] == '"' && start[2] == '"')
        refuse_at(parser, start, "multi-line string literals are not supported");
    token->bytes = new_text();
    const char *at = start + 1;
    while (*at != '"') {
        if (!*at || *at == '\n' || *at == '\r') refuse_at(parser, start, "this string never ends");
        if (g_ascii_iscntrl(*at) && *at != '\t')
            refuse_at(parser, at, "a control character in a string needs an escape sequence");
        if (*at == '\\')
            at = scan_escape(parser, at, token->bytes);
        else
            g_string_append_c(token->bytes, *at++);
    }
    return at + 1;
}

static bool is_line_end(char c)
{
    return !c || c == '\n' || c == '\r';
}

static bool has_hashes(const char *at, size_t count)
{
    while (count && *at++ == '#')
        count--;
    return !count;
}

// `open` is the quote after the `hashes` of a raw string.
static const char *skip_string(const parser_t *parser, const char *open, size_t hashes)
{
    bool is_multi_line = strncmp(open, "\"\"\"", 3) == 0 &&
                         (!hashes || is_line_end(open[3 + strspn(open + 3, " \t")]));
    size_t quotes = is_multi_line ? 3 : 1;
    for (const char *at = open + quotes; is_multi_line ? *at : !is_line_end(*at);) {
        if (strncmp(at, open, quotes) == 0 && has_hashes(at + quotes, hashes))
            return at + quotes + hashes;
        bool is_escape = *at == '\\' && has_hashes(at + 1, hashes);
        at++;
        if (!is_escape) continue;
        at += hashes;
        if (*at == '(') {
            parser_t interpolation = parser_at(parser->token.place.source, at);
            skip_to_closer(&interpolation);
            at = interpolation.token.end;
        } else if (*at) {
            at++;
        }
    }
    refuse_at(parser, open - hashes, "this string never ends");
}

// `#/.../#`, which may have several lines.
static const char *skip_extended_regex(const parser_t *parser, const char *open, size_t hashes)
{
    for (const char *at = open + 1; *at; at += at[0] == '\\' && at[1] ? 2 : 1)
        if (*at == '/' && has_hashes(at + 1, hashes)) return at + 1 + hashes;
    refuse_at(parser, open - hashes, "this regular expression never ends");
}

// Whether a slash that follows the parser's token could start a value, rather than divide one.
static bool expects_value(const parser_t *parser, const token_t *slash)
{
    const token_t *before = &parser->token;
    if (slash->starts_line || before->kind == TOKEN_END) return true;
    if (before->kind != TOKEN_MARK)
        return token_is(before, "await case guard if in return switch throw try where while");
    if (token_is(before, "? ! >"))
        return !is_attached(parser) || token_is(&parser->previous, "try");
    return !token_is(before, ") ] }");
}

// `/.../`. Returns null if the slash is an operator, as in `reduce(1, /) / 2`.
static const char *skip_bare_regex(const parser_t *parser, const token_t *slash)
{
    const char *at = slash->place.at + 1;
    if (*at == ' ' || *at == '\t' || !expects_value(parser, slash)) return NULL;
    int groups = 0, classes = 0;
    for (; *at != '/'; at += at[0] == '\\' && !is_line_end(at[1]) ? 2 : 1) {
        classes = MAX(0, classes + (*at == '[') - (*at == ']'));
        if (!classes) groups += (*at == '(') - (*at == ')');
        if (is_line_end(*at) || groups < 0) return NULL;
    }
    bool ends_in_space = at[-1] == ' ' && at[-2] != '\\';
    return groups || ends_in_space || at[1] == '/' || at[1] == '*' ? NULL : at + 1;
}

const char *scan_literal(const parser_t *parser, token_t *token)
{
    const char *start = token->place.at;
    // Only the first of a run of hashes can start a literal.
    if (*start == '#' && start == parser->token.end && looking_at(parser, "#")) return NULL;
    size_t hashes = strspn(start, "#");
    const char *open = start + hashes;
    token->kind = *open == '"' ? TOKEN_STRING : TOKEN_REGEX;
    if (!parser->module->is_survey)
        return *start == '"' ? decode_string(parser, start, token) : NULL;
    if (*open == '"') return skip_string(parser, open, hashes);
    if (*open != '/') return NULL;
    return hashes ? skip_extended_regex(parser, open, hashes) : skip_bare_regex(parser, token);
}
