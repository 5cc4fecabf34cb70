// The sample project, with each build system, by the command that opens its build file.
#include "tests/toolchain/support.h"

TestSuite(build_systems, .init = toolchain_enter, .fini = sandbox_leave);

static void build_and_run(const char *build_file, const char *program, const char *plugin)
{
    result_t built = try_shell("cd ../sample && eval \"$(sed -n '1s/^# //p' %s)\"", build_file);
    cr_assert_eq(built.status, 0, "%s%s", built.out, built.err);
    cr_assert_str_eq(shell("cd ../sample && %s", program), "Hello, and no plug-in\n");
    cr_assert_str_eq(shell("cd ../sample && %s %s", program, plugin), "Hello, Bonjour\n");
}

Test(build_systems, make)
{
    build_and_run("sample.mk", "./hello", "./french.so");
}

Test(build_systems, cmake)
{
    build_and_run("CMakeLists.txt", "build/hello", "build/libfrench.so");
}

Test(build_systems, meson)
{
    build_and_run("meson.build", "build/hello", "build/libfrench.so");
}

Test(build_systems, autotools_with_libtool)
{
    build_and_run("configure.ac", "./hello", ".libs/french.so");
}
