// Linking to a framework that brings its own NSObject, and what a user without one is told.
#include "tests/toolchain/support.h"

TestSuite(frameworks, .init = toolchain_enter, .fini = sandbox_leave);

#define PARTS FIXTURE("behaviour/parts")
#define BUILD "objro-gnustep-cc -I'" PARTS "' -L. -Wl,-rpath,\"$PWD\" "

static void write_users(void)
{
    write_file("widget.h", "#include \"stepkit.h\"\n@interface Widget : NSObject\n@end\n");
    write_file("widget.m", "#include \"widget.h\"\n@implementation Widget\n@end\n");
    write_file("main.m",
               "#include \"widget.h\"\n@protocol Named\n@end\n"
               "int main(void) { @autoreleasepool {\n"
               "    return ![[Widget new] isStepkits] || ![@\"text\" isStepkits] ||\n"
               "        ![@[] isStepkits] || ![(id)@protocol(Named) isStepkits] ||\n"
               "        ![(id)^{} isStepkits] || [NSObject class] != objc_getClass(\"NSObject\");\n"
               "} }\n");
}

Test(frameworks, its_classes_win_wherever_it_comes_in_the_link)
{
    write_users();
    shell(BUILD "-shared '" PARTS "/stepkit.m' -o libstepkit.so");
    shell(BUILD "-shared widget.m -lstepkit -o libwidget.so");
    const char *orders[] = {"-lwidget -lstepkit", "-lobjc -lwidget -lstepkit", "-lwidget",
                            "-Wl,--as-needed -lobjc -lwidget -lstepkit", "-Wl,-z,now -lwidget"};
    for (size_t i = 0; i < G_N_ELEMENTS(orders); i++)
        shell(BUILD "main.m %s && ./a.out", orders[i]);
}

Test(frameworks, its_classes_win_in_a_static_program)
{
    write_users();
    shell(BUILD "-static main.m widget.m '" PARTS "/stepkit.m' && ./a.out");
}

Test(frameworks, its_classes_win_when_a_c_host_loads_it_after_libobjro)
{
    write_users();
    shell(BUILD "-shared '" PARTS "/stepkit.m' -o libstepkit.so\n" BUILD
                "-shared -Dmain=run main.m widget.m -lstepkit -o plugin.so\n"
                "gcc '" FIXTURE("process/host.c") "' -Wl,--no-as-needed" LIBRARY_FLAGS "-lobjro\n"
                                                  "./a.out ./plugin.so");
}

Test(frameworks, valgrind_is_quiet_when_unwritten_memory_becomes_an_object)
{
    write_file("main.m", "#include \"stepkit.h\"\n"
                         "int main(void) { id words[2], object = (id)&words[1];\n"
                         "    object_setClass(object, [NSObject class]);\n"
                         "    return ![object isStepkits]; }\n");
    shell(BUILD "main.m '" PARTS "/stepkit.m' && valgrind -q --error-exitcode=9 ./a.out");
}

Test(frameworks, checkers_see_each_of_its_objects_come_and_go)
{
    write_file("main.m", "#include \"gnustep_root.h\"\n#include <objro/spi.h>\n"
                         "int main(void) { id object = class_createInstance([Prefixed class], 8);\n"
                         "    volatile char *bytes = object_getIndexedIvars(object);\n"
                         "    objc_release(object); *bytes = 1; objc_release(object); }\n");
    shell(BUILD "main.m '" PARTS "/gnustep_root.m' -o plain\n" BUILD
                "-fsanitize=address main.m '" PARTS "/gnustep_root.m' -o checked");
    assert_contains(RUN("valgrind", "-q", "./plain").err, "Invalid write of size 1");
    assert_contains(RUN("./checked").err, "heap-use-after-free");
    assert_contains(RUN("env", "OBJRO_ZOMBIES=1", "./plain").err, "-[Prefixed release]");
}

Test(frameworks, a_user_without_foundation_is_led_to_the_manual)
{
    write_file("tool.m", "\xef\xbb\xbf#import <Foundation/Foundation.h>\r\n");
    assert_refused("objro-cc -c tool.m -o out", "gnustep.md");
}

Test(frameworks, a_foundation_that_is_there_or_is_optional_is_left_alone)
{
    write_file("optional.m", "#if __has_include(<Foundation/Foundation.h>)\n"
                             "#import <Foundation/Foundation.h>\n#endif\n");
    write_file("tool.m", "#import <Foundation/Foundation.h>\nint number = FOUND;\n");
    shell("objro-cc -c optional.m\n"
          "mkdir -p own/Foundation && echo '#define FOUND 1' >own/Foundation/Foundation.h\n"
          "objro-cc -c -Iown tool.m && objro-cc -c -isystem own tool.m");
}
