// gnustep-config prints all that gnustep-make would pass, down to -O2, -Wall and -MMD. Only the
// flags that Foundation needs are kept.
#include "tools/apple/gnustep.h"

#include "tools/support/home.h"
#include "tools/support/report.h"
#include "tools/support/words.h"

// Null if there is no GNUstep.
static char **ask_gnustep(const char *option)
{
    g_autofree char *program = g_find_program_in_path("gnustep-config"), *answer = NULL;
    if (!program) return NULL;
    // It runs make, which would obey the flags of a make that runs us, such as -n or -w.
    g_auto(GStrv) environment = g_environ_unsetenv(g_get_environ(), "MAKEFLAGS");
    GError *error = NULL;
    int status;
    if (!g_spawn_sync(NULL, (char *[]){program, (char *)option, NULL}, environment, 0, NULL, NULL,
                      &answer, NULL, &status, &error))
        fail("%s", error->message);
    if (status != 0) fail("`%s %s` failed", program, option);
    return split_response_file(answer);
}

void add_foundation_compile_flags(GStrvBuilder *command)
{
    g_auto(GStrv) words = ask_gnustep("--objc-flags");
    for (char **word = words; word && *word; word++) {
        const char *folder = AFTER(*word, "-I");
        // As system headers they give no warnings, and come after ours. A folder that clang
        // searches anyway must keep its place, or the C++ library's headers lose their way.
        if (folder && g_path_is_absolute(folder) &&
            !IS_ONE_OF(folder, "/usr/include", "/usr/local/include"))
            ADD(command, "-isystem", folder);
        else if (AFTER(*word, "-DGNU", "-D_NONFRAGILE_ABI", "-D_NATIVE_OBJC_EXCEPTIONS",
                       "-fconstant-string-class="))
            ADD(command, *word);
    }
}

void add_foundation_link_flags(GStrvBuilder *command)
{
    g_auto(GStrv) words = ask_gnustep("--base-libs");
    if (!words) return;
    for (char **word = words; *word; word++)
        if (AFTER(*word, "-L")) ADD(command, *word);
    ADD(command, "-Xlinker", FOUNDATION_OPTION);
}
