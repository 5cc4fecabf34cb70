// Build systems and editors, on the sample project.
#include "tests/toolchain/install.h"

TestSuite(build_systems, .init = toolchain_enter, .fini = sandbox_leave);

static void in_sample(const char *command)
{
    result_t result = try_shell("cd ../sample\n%s", command);
    cr_assert_eq(result.status, 0, "%s\n%s%s", command, result.out, result.err);
}

// Builds by the command that opens the build file.
static void build_and_run(const char *build_file, const char *program, const char *plugin)
{
    in_sample(g_strdup_printf("eval \"$(sed -n '1s/^# //p' %s)\"", build_file));
    cr_assert_str_eq(shell("cd ../sample && %s", program), "Hello, and no plug-in\n");
    cr_assert_str_eq(shell("cd ../sample && %s %s", program, plugin), "Hello, Bonjour\n");
}

// clangd finds build/compile_commands.json by itself. Its trial refactorings are left out.
static void assert_editors_see_no_error(void)
{
    in_sample(
        "echo 'int (^twice)(int) = ^(int n) { return 2 * n; }; __weak id w;' >>greeter.m\n"
        "for file in greeter.m main.mm; do clangd-19 --check=$file --tweaks= --log=error; done\n"
        "clang-tidy-19 -p build --checks='-*,clang-analyzer-core.*' greeter.m");
}

// The C++ compiler links this program, whose classes come from an archive of bitcode.
static void write_mixed_project(void)
{
    shell("mkdir mixed && cd mixed\n"
          "echo 'int zero(void) { return 0; }' >zero.c\n"
          "printf '#import <objc/NSObject.h>\\nint zero(void);\\n"
          "@interface A : NSObject @end @implementation A @end\\n"
          "int run(void) { return [A new] ? zero() : 1; }' >run.m\n"
          "echo 'extern \"C\" int run(); int main() { return run(); }' >main.cpp");
    write_file("mixed/CMakeLists.txt", "cmake_minimum_required(VERSION 3.16)\n"
                                       "project(mixed C CXX OBJC)\n"
                                       "add_library(run STATIC run.m zero.c)\n"
                                       "add_executable(mixed main.cpp)\n"
                                       "target_link_libraries(mixed run)\n");
    write_file(
        "mixed/meson.build",
        "project('mixed', 'c', 'cpp', 'objc')\n"
        "executable('mixed', 'main.cpp', link_with: static_library('run', 'run.m', 'zero.c'))\n");
}

Test(build_systems, make)
{
    build_and_run("sample.mk", "./hello", "./french.so");
}

Test(build_systems, cmake_package)
{
    install_in("moved here");
    build_and_run("CMakeLists.txt", "build/hello", "build/libfrench.so");
    assert_editors_see_no_error();
    in_sample("echo '#import <objc/hooks.h>' >>greeter.m\n"
              "cmake -B build -DOBJRO_CONFIG=objro-gnustep && cmake --build build -t greeter");
}

// With a clang that says that it is another, ccache must not answer from its cache.
Test(build_systems, cmake_toolchain_file_with_lto_and_ccache)
{
    install_in("moved");
    write_mixed_project();
    write_file("newer", "#!/bin/sh\n"
                        "[ \"${*%--version}\" = \"$*\" ] || echo newer\n"
                        "exec " CLANG " \"$@\"\n");
    g_setenv("CCACHE_DIR", g_canonicalize_filename("cache", NULL), true);
    shell("chmod +x newer\n"
          "cmake -S mixed -B b --toolchain $DATA/../cmake/objro/objro-config.cmake "
          "-DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON -DCMAKE_OBJC_COMPILER_LAUNCHER=ccache\n"
          "cmake --build b && b/mixed\n"
          "ar p b/librun.a zero.c.o | head -c 2 | grep -q BC");
    const char *rebuild = "ccache -z >/dev/null; rm b/CMakeFiles/run.dir/run.m.o\n"
                          "cmake --build b -t run >/dev/null\n"
                          "ccache --print-stats | sed -n 's/^cache_miss\\t//p'";
    cr_assert_str_eq(shell("%s", rebuild), "0\n");
    cr_assert_str_eq(shell("export OBJRO_CLANG=$PWD/newer; %s", rebuild), "1\n");
}

Test(build_systems, meson)
{
    install_in("moved");
    // The native file cannot find a prefix that was moved, so it is told.
    shell("sed -i \"s|^objro_bindir = .*|objro_bindir = '$BIN'|\" $DATA/../meson/native/objro");
    g_setenv("XDG_DATA_DIRS", g_path_get_dirname(g_getenv("DATA")), true);
    build_and_run("meson.build", "build/hello", "build/libfrench.so");
    assert_editors_see_no_error();

    write_mixed_project();
    shell("meson setup --native-file objro -Db_lto=true mixed b && meson compile -C b && b/mixed");
}

Test(build_systems, autotools_with_libtool)
{
    build_and_run("configure.ac", "./hello", ".libs/french.so");
}

Test(build_systems, clang_with_the_configuration_file_compiles_what_the_driver_links)
{
    shell("clang-14 --config '" BUILD_DIR
          "/objro.cfg' -Werror -c shapes.m category.m many.m program.m\n"
          "objro-cc shapes.o category.o many.o program.o && ./a.out");
}

Test(build_systems, flags_for_other_runtimes_change_nothing)
{
    const char *flags =
        "-fobjc-runtime=gnustep-2.0 -fno-objc-legacy-dispatch -fobjc-nonfragile-abi "
        "-Xclang -fobjc-dispatch-method=mixed -Xclang -fobjc-runtime=objfw -fobjc-abi-version=1 "
        "-fgnu-runtime -fobjc-runtime=macosx-fragile-10.5 -fobjc-runtime=macosx-10.6 "
        "-fobjc-std=objc1 -fobjc-direct-dispatch -mmacosx-version-min=10.9 -fno-data-sections";
    write_file("flags", flags);
    shell("objro-cc -c program.m -o plain.o\n"
          "objro-cc -Werror %s -c program.m && cmp program.o plain.o\n"
          "objro-cc -Werror @flags -c program.m && cmp program.o plain.o\n"
          "objro-cc -Werror @flags shapes.m category.m many.m program.o && ./a.out",
          flags);
    assert_contains(shell("objro-cc -### -fobjc-runtime=macosx-10.9 -c program.m 2>&1"),
                    "\"-fobjc-runtime=macosx-10.9\"");
}
