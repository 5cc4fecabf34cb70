// `objro demangle`: Swift symbols as declarations, from arguments or as a filter.
#include "loader/format/swift/demangle.h"
#include "tools/support/commands.h"
#include "tools/support/report.h"

#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool put_demangled(const char *text, size_t length)
{
    char *declaration = demangle_symbol(text, length);
    if (declaration) fputs(declaration, stdout);
    free(declaration);
    return declaration;
}

// The runtime's names for classes may hold UTF-8.
static bool is_symbol_byte(char c)
{
    return g_ascii_isalnum(c) || c == '_' || c == '$' || (unsigned char)c >= 0x80;
}

static void put_word(const char *word, size_t length)
{
    // A symbol may also stand between typographic quotes, as in a linker's message.
    size_t start = 0, end = length;
    while (start < end && (unsigned char)word[start] >= 0x80)
        start++;
    fwrite_unlocked(word, 1, start, stdout);
    if (start < end && (word[start] == '$' || word[start] == '_')) {
        if (put_demangled(word + start, end - start)) return;
        while ((unsigned char)word[end - 1] >= 0x80)
            end--;
        if (end < length && put_demangled(word + start, end - start)) start = end;
    }
    fwrite_unlocked(word + start, 1, length - start, stdout);
}

// Reads what has arrived rather than whole lines, so it keeps up with a pipe in flat memory.
static void filter(void)
{
    g_autoptr(GString) word = g_string_new("");
    bool is_overlong = false;
    char block[1 << 16];
    for (ssize_t count; (count = read(STDIN_FILENO, block, sizeof block));) {
        if (count < 0 && errno != EINTR) fail("cannot read standard input: %s", g_strerror(errno));
        for (ssize_t i = 0; i < count; i++) {
            bool continues = is_symbol_byte(block[i]);
            if (continues && !is_overlong && word->len <= DEMANGLE_MAX_BYTES) {
                g_string_append_c(word, block[i]);
                continue;
            }
            if (word->len) {
                put_word(word->str, word->len);
                g_string_truncate(word, 0);
            }
            is_overlong = continues;
            putchar_unlocked(block[i]);
        }
        if (fflush(stdout) != 0) return;
    }
    put_word(word->str, word->len);
}

int command_demangle(int argc, char **argv)
{
    char **names = command_operands(argc, argv, NULL, 0, G_MAXINT);
    if (!*names) filter();
    for (; *names; names++) {
        if (!put_demangled(*names, strlen(*names))) fputs(*names, stdout);
        putchar('\n');
    }
    return EXIT_SUCCESS;
}
