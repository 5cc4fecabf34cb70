// Code that was written for Apple's runtime builds as it is.
#include "tests/toolchain/support.h"

#include "runtime/include/objc/objc-api.h"

TestSuite(apple, .init = toolchain_enter, .fini = sandbox_leave);

#define APPLE "'" FIXTURE("inspect/apple.m") "' -Wall -Wextra -Werror && ./a.out"
#define C_OUTPUT "1 8 2 3 0"

Test(apple, its_headers_and_macros_serve_every_language)
{
    const char *objc[] = {"objro-cc", "objro-cc -fobjc-arc", "objro-c++ -xobjective-c++ -fobjc-arc",
                          "OBJRO_CLANG=clang-14 objro-cc -fmodules -fmodules-cache-path=cache"};
    for (size_t i = 0; i < G_N_ELEMENTS(objc); i++)
        cr_assert_str_eq(shell("%s " APPLE, objc[i]), C_OUTPUT ", card 13 1100 1");
    const char *plain[] = {"objro-cc -xc", "objro-c++ -xc++", "gcc -xc", "g++ -xc++"};
    for (size_t i = 0; i < G_N_ELEMENTS(plain); i++)
        cr_assert_str_eq(shell("%s -I'" SOURCE_DIR "/runtime/include' " APPLE, plain[i]), C_OUTPUT);
}

Test(apple, the_runtime_is_a_module)
{
    write_file("whole.m", "@import ObjectiveC;\n#include <string.h>\n#include <stdlib.h>\n"
                          "int main(void) { return strcmp(class_getName([NSObject class]), "
                          "@\"NSObject\".UTF8String); }\n");
    write_file("part.m", "#include <stdio.h>\n@import ObjectiveC.runtime;\n#include <stdint.h>\n"
                         "#include <string.h>\n"
                         "int main(void) { uint8_t n = strlen(\"\"); return n + "
                         "!objc_getClass(\"NSObject\"); }\n");
    shell("for file in whole.m part.m; do\n"
          "    objro-cc -Wall -Werror -fmodules -fmodules-cache-path=cache $file && ./a.out\n"
          "done");
}

Test(apple, a_class_with_its_own_designated_initializer_must_override_init)
{
    write_file("box.m",
               "#import <objc/NSObject.h>\n"
               "@interface Box : NSObject\n"
               "- (id)initWithSide:(int)n NS_DESIGNATED_INITIALIZER; @end\n"
               "@implementation Box - (id)initWithSide:(int)n { return [super init]; } @end");
    assert_refused("objro-cc -Werror -c box.m -o out", "'-init' not found");
}

Test(apple, a_foundation_keeps_its_own_macros)
{
    shell("mkdir Foundation\n"
          "printf '#include <objc/NSObject.h>\\n#define NS_ENUM(a, b) mine\\n' "
          ">Foundation/NSObjCRuntime.h\n"
          "objro-cc -Werror -I. -fsyntax-only -xobjective-c -include Foundation/NSObjCRuntime.h "
          "/dev/null");
}

Test(apple, the_version_macro_is_the_packages)
{
    cr_assert_str_eq(g_strdup_printf("%d.%d.%d", OBJRO_VERSION / 10000, OBJRO_VERSION / 100 % 100,
                                     OBJRO_VERSION % 100),
                     PACKAGE_VERSION);
}
