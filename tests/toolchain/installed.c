// The installed product, used from a place that it was not built for.
#include "tests/toolchain/install.h"

TestSuite(installed, .init = toolchain_enter, .fini = sandbox_leave);

#define CLEAN_SHELL "env -i PATH=\"$BIN:/usr/bin:/bin\" sh -ec "

Test(installed, it_builds_programs_with_no_environment)
{
    install_in("moved here");
    shell("mkdir links && ln -s \"$BIN\"/objro-c* links && BIN=$PWD/links\n" CLEAN_SHELL
          "'objro-cc -MD -c shapes.m && objro-cc shapes.o category.m many.m program.m && ./a.out\n"
          "objro-cc -static shapes.o category.m many.m program.m -o static && ./static\n"
          "cd ../sample && make -sf sample.mk && ./hello'");
    assert_contains(shell("ldd a.out | grep libobjro"), g_getenv("LIB"));
    assert_contains(shell("grep NSObject.h shapes.d"), "/moved\\ here/");
}

Test(installed, hosts_that_are_not_objective_c_load_an_image_and_send_it_messages)
{
    install_in("moved");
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
    need_gobjc();
    install_in("moved");
    write_file("gnu.m", "#include <objc/Object.h>\n#include <objc/runtime.h>\n"
                        "int main(void) { return !objc_getClass(\"Object\"); }\n");
    shell("gcc -I$INCLUDE/.. -L$LIB gnu.m -lobjc && LD_LIBRARY_PATH=$LIB ./a.out");
    cr_assert_str_eq(shell("ls $INCLUDE/.."), "objro\n");
}

Test(installed, a_bridge_finds_it_as_libobjc_only_in_its_own_folder)
{
    install_in("moved");
    write_file("bridge.py", "import ctypes, ctypes.util\n"
                            "library = ctypes.CDLL(ctypes.util.find_library('objc'))\n"
                            "print(hasattr(library, 'objro_class_state'))\n");
    cr_assert_str_eq(shell("LD_LIBRARY_PATH=$LIB/objro python3 bridge.py"), "True\n");
    cr_assert_str_eq(shell("LD_LIBRARY_PATH=$LIB python3 bridge.py"), "False\n");
    write_file("bridge.c", "void *objc_getClass(const char *);\n"
                           "int main(void) { return !objc_getClass(\"NSObject\"); }\n");
    shell("gcc bridge.c -L$LIB/objro -lobjc -Wl,-rpath,$LIB && ./a.out");
}

Test(installed, libraries_have_sonames_and_export_only_what_headers_or_compilers_name)
{
    install_in("moved");
    shell("for library in $LIB/*.so; do\n"
          "    readelf -d $library | grep -q \"SONAME.*$(basename $library).[0-9]\"\n"
          "done\n"
          "find $INCLUDE -name '*.h' -exec cat {} + | tr -cs '[:alnum:]_' '\\n' >declared\n"
          "nm -D --defined-only --format=just-symbols $LIB/*.so >exported");
    assert_contains(read_file("exported"), "\nobjc_msgSend\n");
    cr_assert_str_empty(
        shell("grep -vxFf declared exported | "
              "grep -vE '^(OBJC_|_*objc_|_Block_|_NSConcrete|objro_|\\$s|/|$)' || true"));
}

Test(installed, uninstalling_leaves_no_file)
{
    install_in("moved");
    cr_assert_eq(try_shell("mv moved stage && " STAGED_MAKE "uninstall").status, 0);
    cr_assert_str_empty(shell("find stage ! -type d"));
}
