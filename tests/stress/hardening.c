// What may be written and what may be run, and sizes that overflow.
#include "tests/toolchain/support.h"

static void enter(void)
{
    toolchain_enter();
    shell("objro-cc -I'%s' '%s' -o hardened", FIXTURE(""), FIXTURE("stress/hardened.m"));
}

TestSuite(hardening, .init = enter, .fini = sandbox_leave);

Test(hardening, no_memory_is_both_writable_and_executable)
{
    const char *mappings = shell("./hardened mappings");
    cr_assert(g_regex_match_simple(" rw-p .*\\[stack\\]", mappings, 0, 0), "%s", mappings);
    cr_assert(g_regex_match_simple(" r-xp 0+ 00:00 0 *\n", mappings, 0, 0), "no trampolines");
    cr_assert_not(strstr(mappings, " rwx"), "%s", mappings);
}

Test(hardening, no_file_asks_for_an_executable_stack_or_writable_code)
{
    shell("objro-cc -shared shapes.m -o shapes.so");
    const char *files[] = {"hardened", "shapes.so", BUILD_DIR "/.libs/libobjro.so",
                           BUILD_DIR "/.libs/libobjro-loader.so"};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        const char *headers = shell("readelf -ldW '%s'", files[i]);
        cr_assert(g_regex_match_simple("GNU_STACK .* RW ", headers, 0, 0), "%s", headers);
        assert_contains(headers, "GNU_RELRO");
        cr_assert_not(strstr(headers, "RWE") || strstr(headers, "TEXTREL"), "%s", headers);
    }
}

Test(hardening, sizes_that_overflow_are_refused)
{
    shell("./hardened sizes_that_overflow_are_refused");
}
