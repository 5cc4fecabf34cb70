// Splits Swift source into tokens.
#include "tools/swift/lexer.h"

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

G_NORETURN static void refuse_at(const parser_t *parser, const char *at, const char *message)
{
    refuse((place_t){parser->token.place.source, at}, "%s", message);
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
        else if (radix == 16 && at > whole)
            refuse_at(parser, at, "a hexadecimal fraction needs an exponent");
    }
    if (is_name_character(g_utf8_get_char(at), false))
        refuse_at(parser, at, "this is not a digit of the number");
    token->kind = at > whole ? TOKEN_FLOAT : TOKEN_INTEGER;
    return at;
}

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

static const char *scan_string(const parser_t *parser, const char *start, token_t *token)
{
    if (start[1] == '"' && start[2] == '"')
        refuse_at(parser, start, "multi-line string literals are not supported");
    token->kind = TOKEN_STRING;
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

static const char *scan(const parser_t *parser, const char *at, token_t *token)
{
    if (!*at) return at;
    if (g_ascii_isdigit(*at)) return scan_number(parser, at, token);
    if (*at == '"') return scan_string(parser, at, token);

    bool quoted = *at == '`';
    const char *end = skip_name(at + quoted);
    if (quoted && (end == at + 1 || *end != '`'))
        refuse_at(parser, at, "expected an identifier between backticks");
    if (end > at) {
        if (g_utf8_strlen(at + quoted, end - at - quoted) > MAX_NAME_LENGTH)
            refuse(token->place, "a name is limited to %d characters", MAX_NAME_LENGTH);
        token->kind = quoted ? TOKEN_QUOTED : TOKEN_WORD;
        return end + quoted;
    }
    if (!g_ascii_isgraph(*at))
        refuse(token->place, "unexpected character U+%04X", g_utf8_get_char(at));
    token->kind = TOKEN_MARK;
    return at + 1 + (at[0] == '-' && at[1] == '>');
}

token_t advance(parser_t *parser)
{
    token_t passed = parser->token;
    token_t token = {.place = {passed.place.source, skip_space(parser, passed.end)}};
    size_t gap = token.place.at - passed.end;
    token.starts_line = memchr(passed.end, '\n', gap) || memchr(passed.end, '\r', gap);
    token.end = scan(parser, token.place.at, &token);
    parser->token = token;
    return passed;
}

parser_t start_parser(module_t *module, const source_t *source)
{
    parser_t parser = {module, {.place = {source, source->text}, .end = source->text}};
    const char *invalid;
    if (!g_utf8_validate_len(source->text, source->end - source->text, &invalid))
        refuse_at(&parser, invalid,
                  *invalid ? "the text is not UTF-8; save the file in that encoding"
                           : "the text has a NUL byte; save the file as UTF-8 text");
    advance(&parser);
    return parser;
}

const char *token_text(const parser_t *parser, token_t token)
{
    bool quoted = token.kind == TOKEN_QUOTED;
    return g_string_chunk_insert_len(parser->module->strings, token.place.at + quoted,
                                     token.end - token.place.at - 2 * quoted);
}

bool looking_at(const parser_t *parser, const char *text)
{
    const token_t *token = &parser->token;
    size_t length = token->end - token->place.at;
    return *token->place.at == *text && strlen(text) == length &&
           memcmp(token->place.at, text, length) == 0;
}

bool skip(parser_t *parser, const char *text)
{
    if (!looking_at(parser, text)) return false;
    advance(parser);
    return true;
}

void expected(const parser_t *parser, const char *what)
{
    token_t token = parser->token;
    if (token.kind == TOKEN_END) refuse(token.place, "expected %s, but the text ends", what);
    refuse(token.place, "expected %s, not '%s'", what,
           token.kind == TOKEN_STRING ? "\"" : token_text(parser, token));
}

void expect(parser_t *parser, const char *text)
{
    if (!skip(parser, text)) expected(parser, formatted("'%s'", text));
}
