// A scratch folder for each test, and programs run in it. sandbox.h describes each function.
#include "tests/support/sandbox.h"

#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static char *folder;

void sandbox_enter(void)
{
    folder = g_dir_make_tmp("objro-test-XXXXXX", NULL);
    cr_assert(folder && chdir(folder) == 0);
    // libtool's wrapper for the suite sets this. It would hide a missing rpath, and give every
    // program this build's libobjro in place of the one that it was linked to.
    g_unsetenv("LD_LIBRARY_PATH");
}

void sandbox_leave(void)
{
    if (g_getenv("OBJRO_TEST_KEEP"))
        fprintf(stderr, "kept %s\n", folder);
    else
        RUN("rm", "-rf", folder);
}

result_t run_argv(const char *const *argv)
{
    result_t result;
    GError *error = NULL;
    int status;
    if (!g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &result.out,
                      &result.err, &status, &error))
        cr_assert_fail("%s", error->message);
    result.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    return result;
}

char *must_run_argv(const char *const *argv)
{
    enum { SKIPPED = 77 }; // fixtures/check.h's status when no case failed, but one was skipped
    result_t result = run_argv(argv);
    const char *skipped_cases = strstr(result.err, "SKIPPED ");
    if (result.status == SKIPPED && skipped_cases)
        cr_skip_test("%s\n%s", g_strjoinv(" ", (char **)argv), g_strchomp(g_strdup(skipped_cases)));
    cr_assert(result.status == 0, "%s\nexited with %d:\n%s%s", g_strjoinv(" ", (char **)argv),
              result.status, result.out, result.err);
    return result.out;
}

void write_file(const char *path, const char *text)
{
    unlink(path); // GLib 2.74 would leave the end of a longer file in place
    cr_assert(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0666, NULL),
              "cannot write %s", path);
}

char *read_file(const char *path)
{
    char *text;
    cr_assert(g_file_get_contents(path, &text, NULL, NULL), "cannot read %s", path);
    return text;
}

void need_gobjc(void)
{
    if (RUN("gcc", "-fsyntax-only", "-xobjective-c", "/dev/null").status)
        cr_skip_test("GCC's Objective-C compiler is not installed");
}
