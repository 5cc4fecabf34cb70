// The driver in GCC's place.
#include "tests/toolchain/support.h"

TestSuite(as_gcc, .init = toolchain_enter, .fini = sandbox_leave);

Test(as_gcc, it_accepts_the_source_that_gcc_only_warns_of)
{
    write_file("old.c", "static count;\n"
                        "int none(void) { return; }\n"
                        "int (*wrong)(char *) = none;\n"
                        "int main(void) { char *p = count; return abs(p != 0); }\n");
    write_file("old.cpp",
               "int main(int n, char **) { register int i = 0; char c[] = {n}; return i; }");
    shell("objro-gcc old.c 2>log && ./a.out && grep -q implicit log\n"
          "objro-g++ old.cpp 2>log && ./a.out");
    assert_refused("objro-cc old.c -o out", "error");
    assert_refused("objro-gcc -Werror=implicit-int old.c -o out", "error");
}

Test(as_gcc, it_accepts_gccs_flags_but_not_one_that_would_change_the_meaning)
{
    write_file("main.c", "int offered(void) { return 0; } int main(void) { return 0; }");
    shell("objro-gcc -Werror -fno-tree-pre -fipa-pta -fno-var-tracking -Wlogical-op -fno-gcse "
          "-export-dynamic main.c && nm -D a.out | grep -q offered\n"
          "objro-gcc -Xlinker -export-dynamic main.c && nm -D a.out | grep -q offered");
    assert_refused("objro-gcc -fplan9-extensions main.c -o out", "-fplan9-extensions");
}

Test(as_gcc, its_name_gives_the_language_and_the_target)
{
    write_file("main.mm",
               "#include <objc/encoding.h>\n#include <string>\n"
               "int main(int n, char **v) { return std::string(*v).empty() == GNU_RUNTIME; }");
    shell("for name in gcc cc gcc-12 aarch64-linux-gnu-gcc g++ c++ $(uname -m)-linux-gnu-g++; do\n"
          "    ln -s " OBJRO_CC " $name\n"
          "    ./$name -dM -E -x c /dev/null | grep -q GNU_RUNTIME\n"
          "done\n"
          "for name in g++ c++ *-g++; do ./$name main.mm && ./a.out || exit; done\n"
          "./aarch64-linux-gnu-gcc -dumpmachine | grep -q ^aarch64\n"
          "! objro-gnustep-cc -dM -E -x c /dev/null | grep -q GNU_RUNTIME");
}

Test(as_gcc, c_gets_debugging_information_that_debians_tools_can_read)
{
    assert_contains(shell("echo 'int i;' | objro-cc -g -c -x c - -o i.o\n"
                          "readelf --debug-dump=info i.o | grep Version | tr -d ' '"),
                    "Version:4");
}

Test(as_gcc, a_library_that_is_not_used_is_left_out)
{
    write_file("main.c", "int main(void) { return 0; }");
    shell("objro-gcc -v 2>log && objro-gcc main.c -lm && ! readelf -d a.out | grep -q libm.so");
    shell("objro-gcc main.c -Wl,--no-as-needed -lm && readelf -d a.out | grep -q libm.so");
}

Test(as_gcc, only_a_call_declares_a_function)
{
    write_file("called.m", "int f(void) { return strlen(\"\") + (strlen != 0) + own(); }");
    write_file("named.m", "void f(void) { (void)strchr; }");
    shell("objro-gcc -c called.m 2>log");
    assert_refused("objro-gcc -c named.m -o out", "undeclared identifier 'strchr'");
}

Test(as_gcc, the_allocator_and_the_isa_have_gccs_names)
{
    write_file("main.m", "#include <objc/runtime.h>\n"
                         "int main(void) {\n"
                         "    id object = objc_realloc(objc_calloc(1, 8), 64);\n"
                         "    objc_free(objc_malloc(1)), objc_free(objc_atomic_malloc(1));\n"
                         "    return object->class_pointer != Nil;\n"
                         "}\n");
    shell("objro-gcc -Werror=implicit main.m 2>log && ./a.out");
}

Test(as_gcc, an_implementation_may_repeat_its_ivars)
{
    write_file("main.m", "#import <objc/NSObject.h>\n"
                         "#import <objc/runtime.h>\n"
                         "@interface A : NSObject { @public long n; } @end\n"
                         "@implementation A { long n; } - (void)set { n = 7; } @end\n"
                         "int main(void) {\n"
                         "    A *a = [A new];\n"
                         "    unsigned count;\n"
                         "    [a set], class_copyIvarList([A class], &count);\n"
                         "    return a->n != 7 || count != 1;\n"
                         "}\n");
    write_file("twice.m", "@interface A @end @interface A () { int n; } @end\n"
                          "@implementation A { int n; } @end\n");
    shell("objro-gcc main.m 2>log && ./a.out");
    assert_refused("objro-gnustep-cc main.m -o out", "already declared");
    assert_refused("objro-gcc -c twice.m -o out", "two ivars named 'n'");
}

Test(as_gcc, an_initializer_that_runs_off_its_end_gives_self)
{
    write_file("main.m", "#import <objc/NSObject.h>\n"
                         "@interface A : NSObject { id part; } @end\n"
                         "@implementation A\n"
                         "- (id)init { part = [NSObject new]; }\n"
                         "- (id)initIf:(int)ok { if (!ok) return nil; part = [NSObject new]; }\n"
                         "- (void)initTables { part = nil; }\n"
                         "@end\n"
                         "int main(void) {\n"
                         "    A *a = [A alloc];\n"
                         "    [a initTables];\n"
                         "    return [a init] != a || [a initIf:1] != a || [a initIf:0] != nil;\n"
                         "}\n");
    shell("for flags in -O0 -O2 '-O2 -g -xobjective-c++'; do\n"
          "    objro-gcc $flags main.m 2>log && ./a.out && grep -q return-type log || exit\n"
          "done");
}
