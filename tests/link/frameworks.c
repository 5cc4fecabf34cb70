// What a large framework needs of its objects and its link.
#include "tests/toolchain/support.h"

TestSuite(framework_links, .init = toolchain_enter, .fini = sandbox_leave);

#define PARTS "part1.o part2.o part3.o"

static void compile_parts(const char *flags)
{
    shell("for n in 1 2 3; do objro-cc %s -DPART=$n -c literals.m -o part$n.o; done", flags);
}

Test(framework_links, equal_literals_are_one_object)
{
    compile_parts("-O0");
    shell("objro-cc -r part1.o part2.o -o both.o; objro-cc both.o part3.o; ./a.out\n"
          "objro pack " PARTS " -o packed.o; objro-cc packed.o; ./a.out");
    compile_parts("-O2 -g");
    shell(
        "for ld in bfd gold mold 'lld-19 -Wl,--pack-dyn-relocs=relr,-z,pack-relative-relocs'; do\n"
        "    objro-cc -fuse-ld=$ld " PARTS "; ./a.out\n"
        "done");
    g_setenv("OBJRO_CLANG", "clang-14", true);
    compile_parts("-O2 -fno-pic");
    shell("objro-cc -no-pie " PARTS "; ./a.out");
}

// glibc remembers its last look-up, so neighbouring relocations for one symbol share it.
Test(framework_links, literals_cost_one_relocation_each_for_their_class_and_those_are_together)
{
    compile_parts("-O2");
    cr_assert_str_eq(shell("for ld in bfd lld; do\n"
                           "    objro-cc -fuse-ld=$ld -shared part1.o part2.o -o lib.so\n"
                           "    readelf -rW lib.so | awk '{ print $5 }' | uniq -c |\n"
                           "        awk '/NSConstantString/ { print $1 }'\n"
                           "done"),
                     "8\n8\n");
}

Test(framework_links, aarch64_literals_are_merged_too)
{
    write_file("a.m", "@interface NSConstantString @end id NAME(void) { return @\"same\"; }");
    cr_assert_str_eq(
        shell("for name in a b; do\n"
              "    objro-cc --target=aarch64-linux-gnu -O2 -DNAME=$name -c a.m -o $name.o\n"
              "done\n"
              "objro pack a.o b.o -o packed.o; ld.lld -shared packed.o -o lib.so\n"
              "readelf -rW lib.so | grep -c NSConstantString"),
        "1\n");
}

// gnustep-make takes the defined globals that have GCC's prefix for a class.
static char *listed_classes(const char *object)
{
    return shell("nm -Pg %s | awk '$2 != \"U\" && sub(/^__objc_class_name_/, \"\") { print $1 }' |"
                 " xargs",
                 object);
}

Test(framework_links, nm_lists_an_objects_classes_for_gnustep_and_the_link_keeps_no_trace)
{
    write_file("kit.m", "__attribute__((objc_root_class)) @interface Root @end\n"
                        "@interface Other : Root @end @interface Leaf : Other @end\n"
                        "@implementation Root @end @implementation Leaf @end\n"
                        "@implementation Other (More) @end");
    shell("objro-cc -fgnustep -g -c kit.m -o kit.o; objro-cc -fgnustep -flto -c kit.m -o lto.o\n"
          "objro-cc -r kit.o -o subproject.o; objro-cc -g -c kit.m -o plain.o");
    cr_assert_str_eq(listed_classes("kit.o"), "Leaf Root\n");
    cr_assert_str_eq(listed_classes("lto.o"), "Leaf Root\n");
    cr_assert_str_eq(listed_classes("subproject.o"), "Leaf Root\n");
    shell("objro-cc -shared -s kit.o -o kit.so; objro-cc -shared -s plain.o -o plain.so");
    cr_assert_str_eq(shell("nm -D kit.so; readelf -r kit.so"),
                     shell("nm -D plain.so; readelf -r plain.so"));
}
