// objro as it is installed: staged with DESTDIR, and then moved to a place it was not built for.
#include "tests/toolchain/support.h"

TestSuite(installed, .init = toolchain_enter, .fini = sandbox_leave);

// Installing writes in the build folder, so one test does it at a time.
#define MAKE "flock '" BUILD_DIR "' make -s -C '" BUILD_DIR "' DESTDIR=\"$PWD/stage\" "
#define CLEAN_SHELL "env -i PATH=\"$BIN:/usr/bin:/bin\" sh -ec "

static void name_folder_of(const char *file, const char *variable)
{
    g_setenv(variable, shell("find \"$PWD\"/moved* -name %s -printf %%h", file), true);
}

static void install(const char *place)
{
    result_t result = try_shell(MAKE "install && mv stage '%s'", place);
    cr_assert_eq(result.status, 0, "%s", result.err);
    name_folder_of("objro-cc", "BIN");
    name_folder_of("libobjro.so", "LIB");
    name_folder_of("Block.h", "INCLUDE");
    name_folder_of("objro.pc", "PKG_CONFIG_PATH");
}

Test(installed, it_builds_programs_with_no_environment)
{
    install("moved here");
    shell("mkdir links && ln -s \"$BIN\"/objro-c* links && BIN=$PWD/links\n" CLEAN_SHELL
          "'objro-cc -MD -c shapes.m && objro-cc shapes.o category.m many.m program.m && ./a.out\n"
          "objro-cc -static shapes.o category.m many.m program.m -o static && ./static\n"
          "cd ../sample && make -sf sample.mk && ./hello'");
    assert_contains(shell("ldd a.out | grep libobjro"), g_getenv("LIB"));
    assert_contains(shell("grep NSObject.h shapes.d"), "/moved\\ here/");
}

Test(installed, hosts_that_are_not_objective_c_load_an_image_and_send_it_messages)
{
    install("moved");
    shell(CLEAN_SHELL
          "'objro-cc -shared shapes.m -o libshapes.so'\n"
          "gcc -Wall -Werror -pthread host.c $(pkg-config --cflags --libs objro) "
          "-Wl,-rpath,$(pkg-config --variable=libdir objro) -o linked\n"
          "gcc -Wall -Werror -pthread -DARRIVES_LATE host.c $(pkg-config --cflags objro) "
          "-o late");
    cr_assert_str_eq(shell("./linked"), "4 squares have 16 sides\n");
    cr_assert_str_eq(shell("./late"), "4 squares have 16 sides\n");
    cr_assert_str_eq(shell("python3 host.py"), "a square has 4 sides\n");
}

Test(installed, gccs_runtime_still_works_beside_it)
{
    install("moved");
    write_file("gnu.m", "#include <objc/Object.h>\n#include <objc/runtime.h>\n"
                        "int main(void) { return !objc_getClass(\"Object\"); }\n");
    shell("gcc -I$INCLUDE/.. -L$LIB gnu.m -lobjc && LD_LIBRARY_PATH=$LIB ./a.out");
    cr_assert_str_eq(shell("ls $INCLUDE/.."), "objro\n");
}

Test(installed, libraries_have_sonames_and_export_only_what_headers_or_compilers_name)
{
    install("moved");
    shell("for library in $LIB/*.so; do\n"
          "    readelf -d $library | grep -q \"SONAME.*$(basename $library).0\"\n"
          "done\n"
          "find $INCLUDE -name '*.h' -exec cat {} + | tr -cs '[:alnum:]_' '\\n' >declared\n"
          "nm -D --defined-only --format=just-symbols $LIB/*.so >exported");
    assert_contains(read_file("exported"), "\nobjc_msgSend\n");
    cr_assert_str_empty(
        shell("grep -vxFf declared exported | "
              "grep -vE '^(OBJC_|_*objc_|_Block_|_NSConcrete|objro_|_?swift_|\\$s|/|$)' || true"));
}

Test(installed, uninstalling_leaves_no_file)
{
    install("moved");
    cr_assert_eq(try_shell("mv moved stage && " MAKE "uninstall").status, 0);
    cr_assert_str_empty(shell("find stage ! -type d"));
}
