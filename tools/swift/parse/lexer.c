// Splits Swift source into tokens. strings.c scans the literals that have delimiters.
#include "tools/swift/parse/parser.h"

#include <string.h>

// The language reference's ranges for identifiers, beyond ASCII. They are also C11's.
static const gunichar name_ranges[][2] = {
    {0xA8, 0xA8},     {0xAA, 0xAA},     {0xAD, 0xAD},     {0xAF, 0xAF},     {0xB2, 0xB5},
    {0xB7, 0xBA},     {0xBC, 0xBE},     {0xC0, 0xD6},     {0xD8, 0xF6},     {0xF8, 0x167F},
    {0x1681, 0x180D}, {0x180F, 0x1FFF}, {0x200B, 0x200D}, {0x202A, 0x202E}, {0x203F, 0x2040},
    {0x2054, 0x2054}, {0x2060, 0x218F}, {0x2460, 0x24FF}, {0x2776, 0x2793}, {0x2C00, 0x2DFF},
    {0x2E80, 0x2FFF}, {0x3004, 0x3007}, {0x3021, 0x302F}, {0x3031, 0xD7FF}, {0xF900, 0xFD3D},
    {0xFD40, 0xFDCF}, {0xFDF0, 0xFE44}, {0xFE47, 0xFEFE}, {0xFF00, 0xFFFD}, {0x10000, 0xEFFFD},
};

static bool is_name_character(gunichar c, bool first)
{
    if (c < 0x80) return g_ascii_isalpha(c) || c == '_' || (!first && g_ascii_isdigit(c));
    if (first && g_unichar_ismark(c)) return false;
    for (size_t i = 0; i < G_N_ELEMENTS(name_ranges); i++)
        if (c >= name_ranges[i][0] && c <= name_ranges[i][1]) return true;
    return false;
}

static const char *skip_name(const char *start)
{
    const char *at = start;
    while (is_name_character(g_utf8_get_char(at), at == start))
        at = g_utf8_next_char(at);
    return at;
}

bool is_swift_identifier(const char *text)
{
    return *text && g_utf8_validate(text, -1, NULL) && !*skip_name(text) &&
           g_utf8_strlen(text, -1) <= MAX_NAME_LENGTH;
}

bool is_keyword(const char *text)
{
    static const char *const keywords[] = {
        "_",         "as",       "associatedtype", "break",       "case",   "catch",
        "class",     "continue", "default",        "defer",       "deinit", "do",
        "else",      "enum",     "extension",      "fallthrough", "false",  "fileprivate",
        "for",       "func",     "guard",          "if",          "import", "in",
        "init",      "inout",    "internal",       "is",          "let",    "nil",
        "operator",  "private",  "protocol",       "public",      "repeat", "rethrows",
        "return",    "self",     "Self",           "static",      "struct", "subscript",
        "super",     "switch",   "throw",          "throws",      "true",   "try",
        "typealias", "var",      "where",          "while",       NULL};
    return g_strv_contains(keywords, text);
}

void refuse_at(const parser_t *parser, const char *at, const char *message)
{
    refuse((place_t){parser->token.place.source, .at = at}, "%s", message);
}

static const char *skip_block_comment(const parser_t *parser, const char *start)
{
    const char *at = start;
    size_t depth = 0;
    do {
        if (!*at) refuse_at(parser, start, "this comment never ends");
        int change = (at[0] == '/' && at[1] == '*') - (at[0] == '*' && at[1] == '/');
        depth += change;
        at += change ? 2 : 1;
    } while (depth);
    return at;
}

static const char *skip_space(const parser_t *parser, const char *at)
{
    for (;;) {
        bool is_script_line =
            at == parser->token.place.source->text && at[0] == '#' && at[1] == '!';
        if (g_ascii_isspace(*at) || *at == '\v')
            at++;
        else if ((at[0] == '/' && at[1] == '/') || is_script_line)
            at += strcspn(at, "\r\n");
        else if (at[0] == '/' && at[1] == '*')
            at = skip_block_comment(parser, at);
        else
            return at;
    }
}

int radix_of(const char *number)
{
    if (number[0] != '0') return 10;
    return number[1] == 'x' ? 16 : number[1] == 'o' ? 8 : number[1] == 'b' ? 2 : 10;
}

static const char *skip_digits(const parser_t *parser, const char *at, int radix)
{
    const char *start = at;
    while ((g_ascii_isxdigit(*at) && g_ascii_xdigit_value(*at) < radix) ||
           (*at == '_' && at > start))
        at++;
    if (at == start) refuse_at(parser, at, "expected a digit");
    return at;
}

static const char *scan_number(const parser_t *parser, const char *at, token_t *token)
{
    int radix = radix_of(at);
    at = skip_digits(parser, radix == 10 ? at : at + 2, radix);
    const char *whole = at;
    if (radix >= 10) {
        if (at[0] == '.' && (radix == 10 ? g_ascii_isdigit(at[1]) : g_ascii_isxdigit(at[1])))
            at = skip_digits(parser, at + 1, radix);
        if (g_ascii_tolower(*at) == (radix == 10 ? 'e' : 'p'))
            at = skip_digits(parser, at + 1 + (at[1] == '+' || at[1] == '-'), 10);
        else if (radix == 16 && at > whole && !g_ascii_isdigit(whole[1]))
            at = whole; // a member, as in `0xFF.description`
        else if (radix == 16 && at > whole)
            refuse_at(parser, at, "a hexadecimal fraction needs an exponent");
    }
    if (is_name_character(g_utf8_get_char(at), false))
        refuse_at(parser, at, "this is not a digit of the number");
    token->kind = at > whole ? TOKEN_FLOAT : TOKEN_INTEGER;
    return at;
}

// Since Swift 6.2, almost any text can be a name in backticks. A symbol cannot hold it.
static const char *scan_quoted_name(const parser_t *parser, const char *start)
{
    const char *end = start + 1;
    if (!parser->module->is_survey) end = skip_name(end);
    while (parser->module->is_survey && *end != '`' && !g_ascii_iscntrl(*end))
        end++;
    if (end == start + 1 || *end != '`')
        refuse_at(parser, start, "expected an identifier between backticks");
    return end + 1;
}

// Returns the end of the token that starts at `at`, and sets its kind.
static const char *scan_token(const parser_t *parser, const char *at, token_t *token)
{
    if (!*at) return at;
    if (g_ascii_isdigit(*at)) return scan_number(parser, at, token);
    const char *end = *at == '"' || *at == '#' || *at == '/' ? scan_literal(parser, token) : NULL;
    if (end) return end;

    bool quoted = *at == '`';
    end = quoted ? scan_quoted_name(parser, at) : skip_name(at);
    if (end > at) {
        if (end - at > MAX_NAME_LENGTH &&
            g_utf8_strlen(at, end - at) - 2 * quoted > MAX_NAME_LENGTH)
            refuse(token->place, "a name is limited to %d characters", MAX_NAME_LENGTH);
        token->kind = quoted ? TOKEN_QUOTED : TOKEN_WORD;
        return end;
    }
    // Operators may be made of characters beyond ASCII.
    if (g_ascii_iscntrl(*at) || (!g_ascii_isgraph(*at) && !parser->module->is_survey))
        refuse(token->place, "unexpected character U+%04X", g_utf8_get_char(at));
    token->kind = TOKEN_MARK;
    if (*at == '#') return skip_name(at + 1);
    return at[0] == '-' && at[1] == '>' ? at + 2 : g_utf8_next_char(at);
}

token_t advance(parser_t *parser)
{
    token_t passed = parser->token, token = {.place = passed.place};
    token.place.at = skip_space(parser, passed.end);
    size_t gap = token.place.at - passed.end;
    token.starts_line = memchr(passed.end, '\n', gap) || memchr(passed.end, '\r', gap);
    token.end = scan_token(parser, token.place.at, &token);
    parser->previous = passed;
    parser->token = token;
    return passed;
}

parser_t parser_at(const source_t *source, const char *at)
{
    parser_t parser = {source->module, .token = {.place = {source, .at = at}, .end = at}};
    advance(&parser);
    return parser;
}

parser_t start_parser(const source_t *source)
{
    const char *invalid;
    if (!g_utf8_validate_len(source->text, source->end - source->text, &invalid))
        refuse((place_t){source, .at = invalid}, "%s",
               *invalid ? "the text is not UTF-8; save the file in that encoding"
                        : "the text has a NUL byte; save the file as UTF-8 text");
    return parser_at(source, source->text);
}

parser_t look_ahead(const parser_t *parser)
{
    parser_t ahead = *parser;
    advance(&ahead);
    return ahead;
}

const char *token_text(const parser_t *parser, token_t token)
{
    bool quoted = token.kind == TOKEN_QUOTED;
    return g_string_chunk_insert_len(parser->module->strings, token.place.at + quoted,
                                     token.end - token.place.at - 2 * quoted);
}

bool token_is(const token_t *token, const char *words)
{
    size_t length = token->end - token->place.at;
    for (const char *at = words; length && (at = strchr(at, *token->place.at)); at++)
        if ((at == words || at[-1] == ' ') && strncmp(at, token->place.at, length) == 0 &&
            (!at[length] || at[length] == ' '))
            return true;
    return false;
}

bool looking_at(const parser_t *parser, const char *words)
{
    return token_is(&parser->token, words);
}

bool at_name(const parser_t *parser)
{
    return parser->token.kind == TOKEN_WORD || parser->token.kind == TOKEN_QUOTED;
}

bool is_attached(const parser_t *parser)
{
    return parser->previous.end == parser->token.place.at;
}

bool skip(parser_t *parser, const char *words)
{
    if (!looking_at(parser, words)) return false;
    advance(parser);
    return true;
}

void survey_only(const parser_t *parser, const char *feature)
{
    if (!parser->module->is_survey)
        refuse(parser->token.place,
               "%s are not supported; objro compiles only types and their stored properties",
               feature);
}

bool skip_in_survey(parser_t *parser, const char *words, const char *feature)
{
    if (looking_at(parser, words)) survey_only(parser, feature);
    return skip(parser, words);
}

void expected(const parser_t *parser, const char *what)
{
    token_t token = parser->token;
    if (token.kind == TOKEN_END) refuse(token.place, "expected %s, but the text ends", what);
    // The text may well be valid Swift, which should not be told that it is malformed.
    if (looking_at(parser, "+ - * / % & | ^ < > = ~ ! ? .")) survey_only(parser, "operators");
    if (looking_at(parser, "as is")) survey_only(parser, "casts");
    refuse(token.place, "expected %s, not '%s'", what,
           token.kind == TOKEN_STRING ? "\"" : token_text(parser, token));
}

void expect(parser_t *parser, const char *text)
{
    if (!skip(parser, text)) expected(parser, formatted("'%s'", text));
}
