// The header that every Objective-C file is made to include, and the plug-in.
#include "tools/cc/plugin.h"

#include "tools/support/words.h"

#include <stdlib.h>

// The file that a command leads to, or null.
static char *real_program(const char *command)
{
    g_autofree char *path = g_find_program_in_path(command);
    return path ? realpath(path, NULL) : NULL;
}

// The plug-in would crash any clang but the one that it was built for.
static bool takes_plugin(const char *clang)
{
    if (g_str_equal(clang, DEFAULT_CLANG)) return true;
    g_autofree char *real = real_program(clang), *wanted = real_program(DEFAULT_CLANG);
    if (!real || !wanted) return false;
    // ccache takes a compiler's place through a link of the same name.
    g_autofree char *name = g_path_get_basename(clang),
                    *wanted_name = g_path_get_basename(DEFAULT_CLANG);
    return g_str_equal(real, wanted) ||
           (g_str_has_suffix(real, "/ccache") && g_str_equal(name, wanted_name));
}

static char *plugin_path(const home_t *home)
{
    return g_build_filename(home->linker_files, "objro-plugin.so", NULL);
}

bool has_plugin(const home_t *home, const char *clang)
{
    g_autofree char *path = plugin_path(home);
    // There is none if objro was built with another clang.
    return takes_plugin(clang) && g_file_test(path, G_FILE_TEST_EXISTS);
}

static void add_plugin(GStrvBuilder *command, const home_t *home, const char *dialect)
{
    g_autofree char *path = plugin_path(home), *front = g_strconcat("-fplugin=", path, NULL),
                    *back = g_strconcat("-fpass-plugin=", path, NULL);
    ADD(command, front, back);
    if (dialect) ADD(command, "-Xclang", "-plugin-arg-objro", "-Xclang", dialect);
}

void add_plugin_flags(GStrvBuilder *command, const request_t *request, const home_t *home,
                      const char *clang)
{
    if (request->last_step == PREPROCESS) return;
    // Hidden from clang's driver, so that the user's first -include can still be a precompiled
    // header.
    ADD(command, "-Xclang", "-isystem", "-Xclang", home->driver_headers, "-Xclang", "-include",
        "-Xclang", "objro/unpacked.h");
    const char *dialect = request->dialect.is_apple     ? "apple"
                          : request->dialect.is_gnustep ? "gnustep"
                                                        : NULL;
    g_autofree char *marker = g_strconcat("-DOBJRO_DIALECT_SECTION=\"objc_", dialect, "\"", NULL);
    if (dialect) ADD(command, "-Xclang", marker);
    if (has_plugin(home, clang)) add_plugin(command, home, dialect);
}
