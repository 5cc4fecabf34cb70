// `objro rebuild` is written in Python, for the sake of apt's library. This starts it.
#include "tools/support/commands.h"
#include "tools/support/home.h"
#include "tools/support/report.h"

#include <errno.h>
#include <unistd.h>

// python3-apt is installed for Debian's own Python, which may not be the first on PATH.
#define PYTHON "/usr/bin/python3"

int command_rebuild(int argc, char **argv)
{
    char *program = g_build_filename(find_home().configurations, "rebuild", NULL);
    if (!g_file_test(program, G_FILE_TEST_IS_DIR))
        fail("%s is missing: install the package objro-rebuild", program);

    GPtrArray *command = g_ptr_array_new();
    g_ptr_array_add(command, PYTHON);
    g_ptr_array_add(command, "-IB"); // no modules from the user's folders, and no cache files
    g_ptr_array_add(command, program);
    for (int i = 1; i <= argc; i++)
        g_ptr_array_add(command, argv[i]);
    execv(PYTHON, (char **)command->pdata);
    fail("cannot run %s: %s", PYTHON, g_strerror(errno));
}
