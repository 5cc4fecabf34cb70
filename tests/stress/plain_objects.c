// Objects that objro-cc did not compile.
#include "tests/toolchain/support.h"

TestSuite(plain_objects, .init = toolchain_enter, .fini = sandbox_leave);

// Such an object has none of the plug-in's facts.
Test(plain_objects, one_from_plain_clang_is_packed_in_silence)
{
    write_file("a.m", "struct point { int x; };\n"
                      "@protocol Placed - (void)move:(struct point)to; @end\n"
                      "@interface A - (void)put:(struct point)at; @end\n"
                      "@implementation A - (void)put:(struct point)at {} @end\n"
                      "@interface A (B) <Placed> @end\n"
                      "@implementation A (B) - (void)move:(struct point)to {} @end\n");
    cr_assert_str_empty(
        shell("clang-19 -w -fobjc-runtime=macosx-10.15 -fPIC -fdata-sections -c a.m &&\n"
              "objro pack a.o -o packed.o 2>&1"));
}
