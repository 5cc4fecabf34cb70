// What the driver knows of Foundation: enough to lead a user who
// has no Foundation to the manual.
#include "tools/cc/foundation.h"

#include <glib.h>

bool source_needs_foundation(const char *path)
{
    g_autofree char *text = NULL;
    // Reading a pipe would take the source from clang.
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || !g_file_get_contents(path, &text, NULL, NULL))
        return false;
    // An import after a condition may be there only for systems that have the header.
    g_autoptr(GRegex) first =
        g_regex_new("^(?:\\xef\\xbb\\xbf)?[ \\t]*#[ \\t]*(?:if|(?:import|include)[ "
                    "\\t]*(<Foundation/Foundation\\.h>))",
                    G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(first, text, 0, &match) && g_match_info_get_match_count(match) > 1;
}
