// Command lines and response files.
#include "tools/support/words.h"

#include "tools/support/report.h"

#include <string.h>

enum { NESTING_LIMIT = 32 };
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

// Unlike a shell's, these quotes are alike, a backslash works inside both, and # is a letter.
static char *next_word(const char **text)
{
    const char *at = *text;
    while (g_ascii_isspace(*at))
        at++;
    if (!*at) return NULL;
    GString *word = g_string_new("");
    for (char quote = 0; *at && (quote || !g_ascii_isspace(*at)); at++) {
        if (*at == '\\' && at[1])
            g_string_append_c(word, *++at);
        else if (quote ? *at == quote : *at == '"' || *at == '\'')
            quote = quote ? 0 : *at;
        else
            g_string_append_c(word, *at);
    }
    *text = at;
    return g_string_free(word, false);
}

char **split_response_file(const char *text)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    text = AFTER(text, BYTE_ORDER_MARK, "");
    for (char *word; (word = next_word(&text)); g_free(word))
        g_strv_builder_add(words, word);
    return g_strv_builder_end(words);
}

static void expand(GStrvBuilder *all, const char *argument, int depth)
{
    g_autofree char *contents = NULL;
    // Reading a pipe would take its words from the program that it is meant for.
    if (argument[0] != '@' || !g_file_test(argument + 1, G_FILE_TEST_IS_REGULAR) ||
        !g_file_get_contents(argument + 1, &contents, NULL, NULL)) {
        g_strv_builder_add(all, argument);
        return;
    }
    if (depth == NESTING_LIMIT)
        fail("%s: response files are nested more than %d deep", argument + 1, NESTING_LIMIT);
    g_auto(GStrv) words = split_response_file(contents);
    for (char **word = words; *word; word++)
        expand(all, *word, depth + 1);
}

char **expand_response_files(char **arguments)
{
    g_autoptr(GStrvBuilder) all = g_strv_builder_new();
    for (; *arguments; arguments++)
        expand(all, *arguments, 0);
    return g_strv_builder_end(all);
}

char *quote_for_response_file(char **arguments)
{
    GString *text = g_string_new("");
    for (; *arguments; arguments++) {
        g_string_append_c(text, '"');
        for (const char *at = *arguments; *at; at++) {
            if (*at == '"' || *at == '\\') g_string_append_c(text, '\\');
            g_string_append_c(text, *at);
        }
        g_string_append(text, "\"\n");
    }
    return g_string_free(text, false);
}
