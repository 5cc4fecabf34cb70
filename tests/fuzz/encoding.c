// Fuzzes the type-encoding walker and the inspector's decoder.
#include "loader/format/encoding.h"
#include "tools/inspect/types.h"

#include <stdint.h>
#include <stdlib.h>

// Whatever the input, the output is UTF-8 with no control character but the newline.
static void require_text(const GString *text)
{
    if (!g_utf8_validate_len(text->str, text->len, NULL)) abort();
    for (const char *at = text->str; *at; at = g_utf8_next_char(at))
        if (*at != '\n' && g_unichar_iscntrl(g_utf8_get_char(at))) abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_strndup(size ? (const char *)data : "", size);
    const char *end = text + strlen(text);
    if (encoding_skip_type(text) > end) abort();
    for (signature_t at = {.rest = text}; signature_next(&at);)
        if (at.type + at.length > end) abort();

    scope_t scope = scope_new();
    g_autoptr(GString) out = g_string_new(NULL);
    append_variable(&scope, out, text, "name");
    append_method(&scope, out, "first:second::", text);
    append_method(&scope, out, text, "v24@0:8i16");
    append_property(&scope, out, text, text, false);
    require_text(out);
    require_text(scope.preamble);
    scope_free(&scope);
    return 0;
}
