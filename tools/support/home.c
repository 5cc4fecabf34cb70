// Finding the rest of objro.
#include "tools/support/home.h"

#include "tools/support/report.h"

#include <stdbool.h>

static char **from_programs(const home_t *home, const char *const *folders)
{
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    for (; *folders; folders++) {
        g_autofree char *path = g_canonicalize_filename(*folders, home->programs);
        g_strv_builder_add(paths, path);
    }
    return g_strv_builder_end(paths);
}
#define FROM_PROGRAMS(home, ...) from_programs(home, (const char *[]){__VA_ARGS__, NULL})

home_t find_home(void)
{
    GError *error = NULL;
    home_t home = {.program = g_file_read_link("/proc/self/exe", &error)};
    if (!home.program) fail("cannot find where objro is installed: %s", error->message);
    home.programs = g_path_get_dirname(home.program);

    g_autofree char *build_mark = g_build_filename(home.programs, "config.status", NULL);
    if (g_file_test(build_mark, G_FILE_TEST_EXISTS)) {
        home.configurations = home.linker_files = home.programs;
        home.driver_headers =
            g_canonicalize_filename(BUILD_TO_SOURCE "/tools/cc/include", home.programs);
        home.libraries = FROM_PROGRAMS(&home, ".libs", ".");
    } else {
        home.configurations = g_canonicalize_filename(BIN_TO_DATA, home.programs);
        home.driver_headers = g_canonicalize_filename(BIN_TO_INCLUDE "/objro", home.programs);
        home.linker_files = g_canonicalize_filename(BIN_TO_LIB "/objro", home.programs);
        home.libraries = FROM_PROGRAMS(&home, BIN_TO_LIB);
    }
    return home;
}
