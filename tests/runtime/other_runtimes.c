// Two Objective-C runtimes in one process.
#include "tests/toolchain/support.h"

TestSuite(mixed_runtimes, .init = toolchain_enter, .fini = sandbox_leave);

// Each has the same function, and a class.
static void build_both_libraries(void)
{
    need_gobjc();
    write_file("answer.m", "#include <objc/runtime.h>\n"
                           "__attribute__((objc_root_class)) @interface NAME { Class isa; } @end\n"
                           "@implementation NAME + (int)zero { return 0; } @end\n"
                           "int run(void) { return [NAME zero]; }\n");
    write_file("host.c", "#include <dlfcn.h>\n"
                         "int main(int count, char **paths) {\n"
                         "    while (*++paths) ((int (*)(void))dlsym(\n"
                         "        dlopen(*paths, RTLD_NOW | SCOPE), \"run\"))(); }\n");
    shell("gcc -w -shared -fPIC -DNAME=Theirs answer.m -lobjc -o theirs.so\n"
          "objro-cc -shared -DNAME=Ours answer.m -o ours.so");
}

static void assert_told_to_rebuild(result_t result, const char *file)
{
    cr_assert_eq(result.status, 127, "%s", result.err);
    assert_contains(result.err, file);
    assert_contains(result.err, "Rebuild it");
}

Test(mixed_runtimes, a_file_for_gccs_runtime_is_named_when_it_is_opened_before_or_after)
{
    build_both_libraries();
    shell("gcc -DSCOPE=RTLD_GLOBAL host.c -o host");
    assert_told_to_rebuild(RUN("./host", "./ours.so", "./theirs.so"), "theirs.so was built for");
    assert_told_to_rebuild(RUN("./host", "./theirs.so", "./ours.so"), "theirs.so was built for");
}

Test(mixed_runtimes, a_library_that_has_been_replaced_by_gccs_build_is_named_at_start_up)
{
    build_both_libraries();
    write_file("main.m", "#import <objc/NSObject.h>\n"
                         "int run(void); int main(void) { [NSObject new]; return run(); }\n");
    shell("objro-cc main.m ./ours.so -o main && ./main && cp theirs.so ours.so");
    assert_told_to_rebuild(RUN("./main"), "ours.so was built for");
}

Test(mixed_runtimes, a_file_for_libobjc2_is_named)
{
    build_both_libraries();
    shell("clang-19 -w -fobjc-runtime=gnustep-2.0 -fPIC -shared -fuse-ld=lld -DNAME=Theirs "
          "-I'" SOURCE_DIR "/runtime/include' answer.m -o modern.so\n"
          "gcc -DSCOPE=RTLD_GLOBAL host.c -o host");
    assert_told_to_rebuild(RUN("./host", "./ours.so", "./modern.so"), "modern.so was built for");
}

Test(mixed_runtimes, two_that_never_meet_are_left_alone)
{
    build_both_libraries();
    shell("gcc -DSCOPE=RTLD_LOCAL host.c -o host\n"
          "./host ./ours.so ./theirs.so && ./host ./theirs.so ./ours.so");
}
