// Runs clang's preprocessor, and looks in the text for an ivar that asks for an alignment. Nothing
// in the object file would show one that happens to leave no gap.
#include "tools/cc/alignment.h"

#include "tools/support/report.h"
#include "tools/support/words.h"

#include <string.h>
#include <sys/stat.h>

// A pipe can be read only once, and that must be left to the compiler.
static bool is_pipe(const char *word)
{
    struct stat file;
    return stat(word, &file) == 0 && S_ISFIFO(file.st_mode);
}

// The same command with -E, and with no flag that writes a file. Null if it reads a pipe.
static char **preprocessing_command(char **command)
{
    GStrvBuilder *result = g_strv_builder_new();
    ADD(result, *command, "-E");
    for (char **word = expand_response_files(command + 1); *word; word++) {
        if (is_pipe(*word)) return NULL;
        if (word[1] && IS_ONE_OF(*word, "-o", "--output", "-MF", "-MT", "-MQ", "-MJ"))
            word++;
        else if (!AFTER(*word, "-o", "--output=", "-M", "-Wp,-M"))
            ADD(result, *word);
    }
    return g_strv_builder_end(result);
}

static GRegex *pattern(const char *text)
{
    return g_regex_new(text, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
}

#define BRACES "(\\{(?:[^{}]++|(?-1))*+\\})"

// What is in a struct's braces, or just after them, belongs to its type, and clang records that.
static bool asks_for_alignment(const char *ivars)
{
    g_autoptr(GRegex) request =
        pattern("(?:^#.*|" BRACES "(?:\\s*__attribute__[^;]*?\\)\\))?)(*SKIP)(*FAIL)|"
                "\\b(?:_Alignas|alignas|aligned|__aligned__)\\s*[]()]");
    return g_regex_match(request, ivars + 1, 0, NULL);
}

static bool is_implemented(const char *text, const char *name)
{
    g_autofree char *start = g_strdup_printf("@implementation\\s+\\Q%s\\E(?![\\w$]|\\s*\\()", name);
    g_autoptr(GRegex) implementation = pattern(start);
    return g_regex_match(implementation, text, 0, NULL);
}

// From the last line marker before the place.
static char *file_at(const char *text, int place)
{
    const char *marker = g_strrstr_len(text, place, "\n# "),
               *name = marker ? strchr(marker, '"') : NULL;
    return name ? g_strndup(name + 1, strcspn(name + 1, "\"")) : g_strdup("a source file");
}

void refuse_unrecorded_alignment(char **command)
{
    g_auto(GStrv) words = preprocessing_command(command);
    g_autofree char *text = NULL;
    // If this fails, so will the compiler, and it says why.
    if (!words || !g_spawn_sync(NULL, words, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL,
                                NULL, NULL, &text, NULL, NULL, NULL))
        return;
    // After the name may come line markers, a superclass, protocols, or the brackets of an
    // extension.
    g_autoptr(GRegex) with_ivars =
        pattern("@(?:interface|implementation)\\s+([\\w$]+)"
                "(?:^#.*|\\s|:\\s*[\\w$]+|<[^{};@]*>|\\(\\s*\\))*+" BRACES);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(with_ivars, text, 0, &match);
    for (int start; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1), *ivars = g_match_info_fetch(match, 2);
        g_match_info_fetch_pos(match, 0, &start, NULL);
        if (asks_for_alignment(ivars) && is_implemented(text, name))
            fail("%s: an ivar of %s asks for an alignment, which %s does not record; use the clang "
                 "that objro has a plug-in for, or align the ivar's type",
                 file_at(text, start), name, *command);
    }
}
