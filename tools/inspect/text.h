// Writes text from untrusted files so that it stays text, and colours it for a terminal.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

// False for what a terminal would act on: controls, direction marks and line breaks.
gboolean stays_text(gunichar character);
// Other characters, and bytes that are not UTF-8, become \xNN.
void append_text(GString *out, const char *text, gssize length);
char *printable(const char *text);

// As a C string literal.
void append_literal(GString *out, const char *text);
// Each character that C does not allow in an identifier becomes `_`.
void append_identifier(GString *out, const char *name, gssize length);
bool is_identifier(const char *name);

typedef enum {
    STYLE_KEYWORD,
    STYLE_NAME,
    STYLE_COMMENT,
    STYLE_GOOD,
    STYLE_COSTLY,
    STYLE_NONE
} style_t;

// Turns colour on if `stream` is a terminal that wants it.
void style_for(FILE *stream);
// The code that starts a style; "" without colour.
const char *style(style_t which);
void append_styled(GString *out, style_t which, const char *text);

// Writes `out` to standard output and empties it.
void flush_text(GString *out);

// How many names a list shows without --all.
enum { USUAL_NAMES = 10 };

// "" for one, else `ending`.
static inline const char *plural(guint64 count, const char *ending)
{
    return count == 1 ? "" : ending;
}
