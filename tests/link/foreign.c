// Files that were built for another runtime. Plain clang builds them, and needs none installed.
#include "tests/toolchain/support.h"

#define OTHER_CLANG "'" CLANG "' -w -fPIC -fobjc-runtime="

static void enter(void)
{
    toolchain_enter();
    write_file("other.m", "@interface Other @end @implementation Other + (void)go {} @end\n"
                          "void other(void) { [Other go]; }");
    write_file("main.m", "#import <objc/NSObject.h>\n@interface Other : NSObject @end\n"
                         "void other(void); int main(void) { USE; return ![NSObject new]; }");
    shell("objro-cc '-DUSE=other()' -c main.m -o calls.o; objro-cc -DUSE= -c main.m\n"
          "objro-cc '-DUSE=[Other new]' -c main.m -o names.o");
}

TestSuite(other_runtimes, .init = enter, .fini = sandbox_leave);

#define FOREIGN ": was built for another Objective-C runtime"

Test(other_runtimes, their_objects_members_and_libraries_are_refused_by_name)
{
    write_file("script", "INPUT(libother.so)");
    for (const char *const *name = (const char *[]){"gcc", "gnustep-2.0", NULL}; *name; name++) {
        shell(OTHER_CLANG
              "%s -c other.m; ar rc libother.a other.o; gcc -shared other.o -o libother.so",
              *name);
        assert_refused("objro-cc calls.o other.o -o out", "other.o" FOREIGN);
        assert_refused("objro-cc -shared calls.o libother.a -o out", "libother.a(other.o)" FOREIGN);
        assert_refused("objro-cc main.o -ObjC libother.a -o out", "libother.a(other.o)" FOREIGN);
        assert_refused("objro-cc calls.o -L. -lother -o out", "libother.so" FOREIGN);
        assert_refused("objro-cc -shared calls.o -Wl,script -o out", "libother.so" FOREIGN);
        assert_refused("objro-cc names.o libother.a -o out", "(other.o): names the class Other");
        shell("objro-cc main.o libother.a; ./a.out");
    }
}

static void make_other_runtime(void)
{
    shell("echo 'void *objc_getClass(void) { return 0; }' >runtime.c\n"
          "gcc -shared runtime.c -Wl,-soname,libobjc.so.4 -o libobjc.so; ln -s libobjc.so "
          "libobjc.so.4");
}

Test(other_runtimes, a_path_to_one_means_ours)
{
    make_other_runtime();
    shell("for how in ./libobjc.so '-L. -l:libobjc.so.4'; do\n"
          "    objro-cc '-DUSE=if (!objc_getClass(\"NSObject\")) return 1' -include objc/runtime.h "
          "main.m $how -Wl,-rpath,.; ./a.out\n"
          "done");
}

Test(other_runtimes, a_c_library_that_needs_one_is_refused_only_beside_objro)
{
    make_other_runtime();
    shell("echo 'void other(void) {}' >other.c\n"
          "gcc -shared other.c -Wl,--no-as-needed ./libobjc.so -Wl,-rpath,. -o libother.so\n"
          "echo 'void other(void); int main(void) { other(); }' | objro-cc -xc - -L. -lother");
    assert_refused("objro-cc calls.o -L. -lother -o out", "libother.so" FOREIGN);
}
