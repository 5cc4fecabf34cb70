// Reading the driver's name, and the flags that say which world the code comes from.
#include "tools/cc/dialect.h"

#include "tools/support/words.h"

#include <errno.h>
#include <string.h>

static void read_name(dialect_t *dialect, const char *name)
{
    dialect->is_cxx = IS_CXX || g_regex_match_simple("\\+\\+(-[\\d.]+)?$", name, 0, 0);
    dialect->is_gnustep = AFTER(name, "objro-gnustep-");
    dialect->is_apple = AFTER(name, "objro-apple-");

    // GCC's own names, such as cc, g++-12 and aarch64-linux-gnu-gcc.
    g_autoptr(GRegex) gcc = g_regex_new(
        "^(?:objro-g(?:cc|\\+\\+)|(?:(.+-linux-[^-]+)-)?(?:g?cc|[gc]\\+\\+)(?:-[\\d.]+)?)$", 0, 0,
        NULL);
    g_autoptr(GMatchInfo) match = NULL;
    dialect->is_gcc = g_regex_match(gcc, name, 0, &match);
    if (g_match_info_get_match_count(match) > 1) dialect->target = g_match_info_fetch(match, 1);
}

dialect_t read_dialect(char **arguments)
{
    dialect_t dialect = {0};
    read_name(&dialect, program_invocation_short_name);
    for (char **word = expand_response_files(arguments); *word; word++) {
        // gnustep-config and GNUstep's pkg-config files each give some of these macros.
        dialect.is_gnustep |= IS_ONE_OF(*word, "-fgnustep", "-DGNUSTEP", "-DGNUSTEP=1") ||
                              AFTER(*word, "-DGNUSTEP_RUNTIME", "-DGNUSTEP_BASE_LIBRARY");
        dialect.is_apple |= IS_ONE_OF(*word, "-fapple", "-framework", "-weak_framework") ||
                            (AFTER(*word, "-Wl,") && strstr(*word, ",-framework"));
    }
    dialect.is_gnustep |= dialect.is_gcc || dialect.is_apple;
    return dialect;
}
