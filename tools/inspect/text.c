// Escapes text from untrusted files, and colours it.
#include "tools/inspect/text.h"

#include "tools/support/report.h"

#include <errno.h>
#include <unistd.h>

// The length of the character at `at` if it passes `test`, else 0.
static size_t passing_length(const char *at, const char *end, gboolean (*test)(gunichar))
{
    gunichar character = g_utf8_get_char_validated(at, end - at);
    return g_unichar_validate(character) && test(character) ? (size_t)(g_utf8_next_char(at) - at)
                                                            : 0;
}

gboolean stays_text(gunichar character)
{
    GUnicodeType type = g_unichar_type(character);
    return g_unichar_isprint(character) && type != G_UNICODE_LINE_SEPARATOR &&
           type != G_UNICODE_PARAGRAPH_SEPARATOR;
}

void append_text(GString *out, const char *text, gssize length)
{
    for (const char *end = text + (length < 0 ? strlen(text) : (size_t)length); text < end;) {
        size_t run = 0;
        while (text + run < end && g_ascii_isprint(text[run]))
            run++;
        if (run || (run = passing_length(text, end, stays_text)))
            g_string_append_len(out, text, run);
        else
            g_string_append_printf(out, "\\x%02x", (unsigned char)*text);
        text += MAX(run, 1);
    }
}

char *printable(const char *text)
{
    GString *out = g_string_new(NULL);
    append_text(out, text, -1);
    return g_string_free(out, false);
}

void append_literal(GString *out, const char *text)
{
    // clang refuses octal escapes in an attribute, so \U is used wherever C allows it.
    enum { FIRST_NAMEABLE = 0xa0 };
    g_string_append_c(out, '"');
    while (*text) {
        gunichar character = g_utf8_get_char_validated(text, -1);
        if (character >= FIRST_NAMEABLE && g_unichar_validate(character)) {
            g_string_append_printf(out, "\\U%08x", character);
            text = g_utf8_next_char(text);
        } else {
            g_autofree char *escaped = g_strescape((char[]){*text++, 0}, NULL);
            g_string_append(out, escaped);
        }
    }
    g_string_append_c(out, '"');
}

static size_t identifier_length(const char *start, const char *end)
{
    const char *at = start;
    for (size_t step = 1; at < end && step; at += step)
        step = *at & 0x80 ? passing_length(at, end, g_unichar_isalnum)
                          : g_ascii_isalnum(*at) || *at == '_' || *at == '$';
    return at - start;
}

void append_identifier(GString *out, const char *name, gssize length)
{
    const char *end = name + (length < 0 ? strlen(name) : (size_t)length);
    if (name == end || g_ascii_isdigit(*name)) g_string_append_c(out, '_');
    while (name < end) {
        size_t run = identifier_length(name, end);
        g_string_append_len(out, run ? name : "_", MAX(run, 1));
        name += MAX(run, 1);
    }
}

bool is_identifier(const char *name)
{
    return *name && !g_ascii_isdigit(*name) && !name[identifier_length(name, strchr(name, 0))];
}

static bool has_colour;

void style_for(FILE *stream)
{
    const char *refusal = g_getenv("NO_COLOR");
    has_colour = isatty(fileno(stream)) && !(refusal && *refusal) &&
                 g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

const char *style(style_t which)
{
    static const char *const codes[] = {
        [STYLE_KEYWORD] = "\033[35m", [STYLE_NAME] = "\033[1m",    [STYLE_COMMENT] = "\033[2m",
        [STYLE_GOOD] = "\033[32m",    [STYLE_COSTLY] = "\033[31m", [STYLE_NONE] = "\033[m",
    };
    return has_colour ? codes[which] : "";
}

void append_styled(GString *out, style_t which, const char *text)
{
    if (has_colour) g_string_append(out, style(which));
    g_string_append(out, text);
    if (has_colour) g_string_append(out, style(STYLE_NONE));
}

void flush_text(GString *out)
{
    if (fwrite(out->str, 1, out->len, stdout) != out->len)
        fail("cannot write to standard output: %s", g_strerror(errno));
    g_string_truncate(out, 0);
}
