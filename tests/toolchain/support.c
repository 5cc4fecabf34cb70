// See support.h.
#include "tests/toolchain/support.h"

#include <stdlib.h>
#include <unistd.h>

void toolchain_enter(void)
{
    sandbox_enter();
    shell("cp -R '%s' '%s' '%s' . && chmod -R u+w . && mkdir tmp", FIXTURE("toolchain"),
          FIXTURE("sample"), FIXTURE("check.h"));
    g_autofree char *temporary = g_canonicalize_filename("tmp", NULL);
    g_autofree char *path = g_strconcat(BUILD_DIR ":", g_getenv("PATH"), NULL);
    g_setenv("TMPDIR", temporary, true);
    g_setenv("PATH", path, true);
    // These tests start makes of their own.
    g_unsetenv("MAKEFLAGS");
    g_unsetenv("MAKELEVEL");
    cr_assert(chdir("toolchain") == 0);
}

static char *format_command(const char *format, va_list arguments)
{
    static char *command; // the last one, kept for its messages
    g_free(command);
    return command = g_strdup_vprintf(format, arguments);
}

result_t try_shell(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *command = format_command(format, arguments);
    va_end(arguments);
    return RUN("sh", "-ec", command);
}

char *shell(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *command = format_command(format, arguments);
    va_end(arguments);
    result_t result = RUN("sh", "-ec", command);
    cr_assert(result.status == 0 && !*result.err, "%s\nexited with %d:\n%s%s", command,
              result.status, result.out, result.err);
    return result.out;
}

void assert_refused(const char *command, const char *message)
{
    result_t result = try_shell("%s", command);
    cr_assert(result.status > 0 && result.status < 128, "%s\nexited with %d", command,
              result.status);
    assert_contains(result.err, message);
    cr_assert_not(g_file_test("out", G_FILE_TEST_EXISTS), "%s\nleft its output", command);
    assert_no_litter();
}

int dynamic_relocations(const char *path)
{
    return (int)strtol(shell("readelf -rW '%s' | grep -c ' R_'", path), NULL, 10);
}

void assert_no_litter(void)
{
    cr_assert_str_empty(shell("ls -A ../tmp; find . -name '.objro-*' -o -name 'out.*'"));
}
