// objro as it is installed: staged with DESTDIR, and then moved to a prefix it was not built for.
#include "tests/toolchain/support.h"

TestSuite(installed, .init = toolchain_enter, .fini = sandbox_leave);

// Installing relinks libraries in the build folder, so one test does it at a time.
#define MAKE "flock '" BUILD_DIR "' make -s -C '" BUILD_DIR "' DESTDIR=\"$PWD/stage\" prefix=/p "
#define CLEAN_SHELL "env -i PATH=\"$PWD/moved/bin:/usr/bin:/bin\" sh -ec "

static void install(void)
{
    result_t result = try_shell(MAKE "install && mv stage/p moved");
    cr_assert_eq(result.status, 0, "%s", result.err);
    g_autofree char *folder = g_canonicalize_filename("moved/lib/pkgconfig", NULL);
    g_setenv("PKG_CONFIG_PATH", folder, true);
}

Test(installed, it_builds_programs_with_no_environment)
{
    install();
    shell("mv moved 'a prefix' && mkdir -p moved/bin && ln -s \"$PWD/a prefix\"/bin/objro-c* "
          "moved/bin\n" CLEAN_SHELL
          "'objro-cc -MD shapes.m category.m many.m program.m && ./a.out\n"
          "objro-cc -static shapes.m category.m many.m program.m -o static && ./static\n"
          "cd ../sample && make -sf sample.mk && ./hello'");
    assert_contains(shell("ldd a.out"), "/a prefix/lib/libobjro.so.0");
    cr_assert_null(strstr(shell("cat *.d"), SOURCE_DIR "/runtime"));
}

Test(installed, hosts_that_are_not_objective_c_load_an_image_and_send_it_messages)
{
    install();
    shell(CLEAN_SHELL
          "'objro-cc -shared shapes.m -o libshapes.so'\n"
          "gcc -Wall -Werror -pthread host.c $(pkg-config --cflags --libs objro) "
          "-Wl,-rpath,$(pkg-config --variable=libdir objro) -o linked\n"
          "gcc -Wall -Werror -pthread -DARRIVES_LATE host.c $(pkg-config --cflags objro) -o late");
    cr_assert_str_eq(shell("./linked"), "4 squares have 16 sides\n");
    cr_assert_str_eq(shell("./late"), "4 squares have 16 sides\n");
    cr_assert_str_eq(shell("python3 host.py"), "a square has 4 sides\n");
}

Test(installed, gccs_runtime_still_works_beside_it)
{
    install();
    write_file("gnu.m", "#include <objc/Object.h>\n#include <objc/runtime.h>\n"
                        "int main(void) { return !objc_getClass(\"Object\"); }\n");
    shell("gcc -Imoved/include -Lmoved/lib gnu.m -lobjc && LD_LIBRARY_PATH=moved/lib ./a.out");
    cr_assert_str_eq(shell("ls moved/include"), "objro\n");
}

Test(installed, libraries_have_sonames_and_export_only_what_headers_or_compilers_name)
{
    install();
    shell("for library in moved/lib/*.so; do\n"
          "    readelf -d $library | grep -q \"SONAME.*$(basename $library).0\"\n"
          "done");
    cr_assert_str_empty(
        shell("cat $(find moved/include -name '*.h') | tr -cs '[:alnum:]_' '\\n' >declared\n"
              "nm -D --defined-only --format=just-symbols moved/lib/*.so | grep -vxFf declared |\n"
              "grep -vE '^(OBJC_|_*objc_|_Block_|_NSConcrete|objro_|swift_|_swift|\\$s|moved/|$)' "
              "|| true"));
}

Test(installed, uninstalling_leaves_no_file)
{
    install();
    cr_assert_eq(try_shell("mv moved stage/p && " MAKE "uninstall").status, 0);
    cr_assert_str_empty(shell("find stage ! -type d"));
}
