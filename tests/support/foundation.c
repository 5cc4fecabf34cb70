// Asks gnustep-config for Base's flags, and suits them to a test.
#include "tests/support/foundation.h"

#include "tests/support/sandbox.h"

static char **ask_for_flags(const char *option)
{
    char **words = NULL;
    cr_assert(g_shell_parse_argv(MUST_RUN("gnustep-config", option), NULL, &words, NULL));
    return words;
}

// The test chooses how to optimize, and a warning in Base's headers is not its fault.
static char **compile_flags(void)
{
    GStrvBuilder *flags = g_strv_builder_new();
    g_strv_builder_add(flags, "-fgnustep");
    for (char **word = ask_for_flags("--objc-flags"); *word; word++) {
        if (g_str_has_prefix(*word, "-I"))
            g_strv_builder_add_many(flags, "-isystem", *word + 2, NULL);
        else if (g_str_has_prefix(*word, "-D") || g_str_has_prefix(*word, "-f"))
            g_strv_builder_add(flags, *word);
    }
    return g_strv_builder_end(flags);
}

// The libobjro that is being tested comes before any that is installed beside Base.
static char **link_flags(void)
{
    GStrvBuilder *flags = g_strv_builder_new();
    g_strv_builder_add_many(flags, "-L" BUILD_DIR "/.libs", "-Wl,-rpath," BUILD_DIR "/.libs", NULL);
    for (char **word = ask_for_flags("--base-libs"); *word; word++) {
        g_strv_builder_add(flags, *word);
        if (g_str_has_prefix(*word, "-L"))
            g_strv_builder_add_many(flags, "-Xlinker", "-rpath", "-Xlinker", *word + 2, NULL);
    }
    return g_strv_builder_end(flags);
}

foundation_t need_foundation(void)
{
    if (!g_find_program_in_path("gnustep-config"))
        cr_skip_test("there is no gnustep-config on PATH; see docs/rebuild.md");
    if (!strstr(MUST_RUN("gnustep-config", "--variable=CC"), "objro"))
        cr_skip_test("the GNUstep on PATH was not built for objro; see docs/rebuild.md");
    if (!strstr(MUST_RUN("gnustep-config", "--base-libs"), "-lgnustep-base"))
        cr_skip_test("the GNUstep on PATH has no Base; see docs/rebuild.md");
    return (foundation_t){compile_flags(), link_flags()};
}
