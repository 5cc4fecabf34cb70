// Command lines. Their strings last until the program ends.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Returns the arguments with each @FILE replaced by the words in that file, as clang and the
// linkers read them.
char **expand_response_files(char **arguments);
// To and from the text of a response file.
char **split_response_file(const char *text);
char *quote_for_response_file(char **arguments);

#define ADD(builder, ...) g_strv_builder_add_many(builder, __VA_ARGS__, NULL)
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define IS_ONE_OF(word, ...) g_strv_contains(WORDS(__VA_ARGS__), word)

// What follows the first of `prefixes` that `word` starts with, or null.
// In line, since the packer asks this of every name in a link.
static inline const char *after_prefix(const char *word, const char *const *prefixes)
{
    for (; *prefixes; prefixes++) {
        const char *at = word, *wanted = *prefixes;
        while (*wanted && *at == *wanted)
            at++, wanted++;
        if (!*wanted) return at;
    }
    return NULL;
}
#define AFTER(word, ...) after_prefix(word, WORDS(__VA_ARGS__))
