// The front end's text, and its error messages.
#include "tools/swift/module.h"

static void destroy_text(void *text)
{
    g_string_free(text, true);
}

GString *new_text(void)
{
    return job_own(g_string_new(""), destroy_text);
}

GHashTable *new_table(void)
{
    return job_table(g_str_hash, g_str_equal);
}

char *formatted(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return job_own(text, g_free);
}

static bool is_line_end(char c)
{
    return c == '\n' || c == '\r';
}

// Copies part of a line so that a terminal can show it, and adds as much blank space to `under`.
static void show(GString *out, GString *under, const char *from, const char *to)
{
    while (from < to) {
        gunichar c = g_utf8_get_char_validated(from, to - from);
        from = g_unichar_validate(c) ? g_utf8_next_char(from) : from + 1;
        if (!g_unichar_validate(c) || (g_unichar_iscntrl(c) && c != '\t')) c = '?';
        g_string_append_unichar(out, c);
        if (under && !g_unichar_iszerowidth(c))
            g_string_append(under, c == '\t' ? "\t" : g_unichar_iswide(c) ? "  " : " ");
    }
}

const char *located(place_t place, const char *message)
{
    enum { CONTEXT = 100 }; // bytes to show on each side of the caret
    const source_t *source = place.source;
    const char *start = source->text, *end = place.at;
    size_t line = 1;
    for (const char *at = start; at < place.at; at++) {
        if (!is_line_end(*at)) continue;
        line += !(at[0] == '\r' && at[1] == '\n');
        start = at + 1;
    }
    while (end < source->end && !is_line_end(*end) && end - place.at < CONTEXT)
        end++;

    GString *out = new_text(), *under = new_text();
    g_string_printf(out, "%s:%zu:%ld: error: %s\n", source->path, line,
                    g_utf8_strlen(start, place.at - start) + 1, message);
    if (place.at - start > CONTEXT) start = g_utf8_prev_char(place.at - CONTEXT + 1);
    show(out, under, start, place.at);
    show(out, NULL, place.at, end);
    g_string_append_printf(out, "\n%s^", under->str);
    return out->str;
}

void refuse(place_t place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *message = job_own(g_strdup_vprintf(format, arguments), g_free);
    va_end(arguments);
    job_fail("%s", located(place, message));
}

void check_nesting(place_t place, unsigned depth)
{
    if (depth > MAX_NESTING)
        refuse(place, "nesting is deeper than the limit of %d levels", MAX_NESTING);
}
