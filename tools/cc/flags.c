// The flags that the driver adds to a compilation. Those that every
// file gets are in a clang configuration file, objro.cfg, so that editors can use them too.
#include "tools/cc/flags.h"

#include "tools/apple/gnustep.h"
#include "tools/cc/plugin.h"
#include "tools/support/report.h"
#include "tools/support/words.h"

// Passing --config to clang would be shorter, but before version 16 it takes only one such file,
// and that one is left for the user. As in clang, @FILE includes a file of the same folder.
static void add_configuration(GStrvBuilder *command, const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL), *text = NULL;
    g_auto(GStrv) words = NULL;
    GError *error = NULL;
    if (!g_file_get_contents(path, &text, NULL, &error) ||
        !g_shell_parse_argv(text, NULL, &words, &error))
        fail("%s: %s", path, error->message);
    for (char **word = words; *word; word++) {
        const char *rest;
        if ((rest = AFTER(*word, "@"))) {
            add_configuration(command, folder, rest);
        } else if ((rest = AFTER(*word, "<CFGDIR>/"))) {
            g_autofree char *absolute = g_canonicalize_filename(rest, folder);
            ADD(command, absolute);
        } else {
            ADD(command, *word);
        }
    }
}

static void add_objc_flags(GStrvBuilder *command, const request_t *request, const home_t *home,
                           const char *clang)
{
    add_plugin_flags(command, request, home, clang);
    if (request->needs_foundation) {
        g_autofree char *folder =
            g_build_filename(home->driver_headers, "objro/no-foundation", NULL);
        ADD(command, "-idirafter", folder);
    }
    // AddressSanitizer would pad the metadata, and keep pointers to it.
    if (request->has_address_sanitizer) ADD(command, "-mllvm", "-asan-globals=0");
}

void add_compile_flags(GStrvBuilder *command, const request_t *request, const home_t *home,
                       const char *clang)
{
    const dialect_t *dialect = &request->dialect;
    ADD(command, QUIET_START);
    if (dialect->is_apple) add_configuration(command, home->configurations, "objro-apple.cfg");
    if (dialect->is_gcc) add_configuration(command, home->configurations, "objro-gcc.cfg");
    if (!dialect->is_apple && !dialect->is_gcc)
        add_configuration(command, home->configurations,
                          dialect->is_gnustep ? "objro-gnustep.cfg" : "objro.cfg");
    if (dialect->is_apple) add_foundation_compile_flags(command);
    if (request->has_objc_source) add_objc_flags(command, request, home, clang);
    ADD(command, QUIET_END);
}
