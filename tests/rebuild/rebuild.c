// `objro rebuild` on a made-up Debian. The cases are in Python, as the command is. Real builds need
// Debian's archive, and are in .ci/foundation.
#include "tests/support/sandbox.h"

TestSuite(rebuild, .init = sandbox_enter, .fini = sandbox_leave);

static void run_cases(const char *file)
{
    if (RUN("/usr/bin/python3", "-c", "import apt_pkg").status != 0)
        cr_skip_test("python3-apt is not installed");
    g_setenv("OBJRO", OBJRO, true);
    MUST_RUN("/usr/bin/python3", "-B", file);
}

Test(rebuild, plans)
{
    run_cases(SOURCE_DIR "/tests/rebuild/plans.py");
}

Test(rebuild, packages)
{
    run_cases(SOURCE_DIR "/tests/rebuild/packages.py");
}

Test(rebuild, builds)
{
    run_cases(SOURCE_DIR "/tests/rebuild/builds.py");
}
