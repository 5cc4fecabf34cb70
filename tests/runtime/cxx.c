// Exceptions under other C++ set-ups than that of the behaviour programs, which use libstdc++.
#include "tests/support/sandbox.h"

#define BEHAVIOUR(path) FIXTURE("behaviour/" path)
#define FRAMES BEHAVIOUR("parts/cxx_frames.mm")
#define FLAGS "-O1", "-rdynamic", "-pthread", "-I" FIXTURE("")

TestSuite(cxx, .init = sandbox_enter, .fini = sandbox_leave);

Test(cxx, exceptions_cross_languages_under_libcxx)
{
    MUST_RUN(OBJRO_CC, "-fexceptions", "-c", BEHAVIOUR("parts/c_frame.c"));
    MUST_RUN(OBJRO_CXX, FLAGS, "-stdlib=libc++", BEHAVIOUR("cxx_exceptions.mm"), FRAMES,
             "c_frame.o");
    MUST_RUN("./a.out");
}

Test(cxx, libcxx_may_arrive_by_dlopen)
{
    MUST_RUN(OBJRO_CXX, "-shared", "-stdlib=libc++", FRAMES, "-o", "cxx_frames.so");
    MUST_RUN(OBJRO_CC, FLAGS, BEHAVIOUR("late_cxx.m"));
    MUST_RUN("./a.out");
}

Test(cxx, a_catch_that_needs_the_shim_asks_for_it)
{
    write_file("main.mm", "int main() { try { throw 1; } catch (int) {} catch (id) {} }\n");
    MUST_RUN(OBJRO_CC, "main.mm", "-l:libstdc++.so.6");
    assert_contains(RUN("./a.out").err, "link it with objro-c++");
}
