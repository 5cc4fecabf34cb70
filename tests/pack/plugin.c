// The clang plug-in: its facts reach the class section however a file is built, and without it
// nothing is guessed.
#include "tests/toolchain/support.h"

static void enter(void)
{
    toolchain_enter();
    shell("cp '%s'/* .", FIXTURE("plugin"));
}

TestSuite(plugin, .init = enter, .fini = sandbox_leave);

#define CC "objro-cc -fgnustep -I.. "
#define CXX "objro-c++ -fgnustep -I.. "

Test(plugin, its_facts_survive_each_way_of_building)
{
    shell("for flags in -O0 '-O2 -flto' '-O2 -flto=thin -fuse-ld=lld-19' '-O2 -save-temps' \\\n"
          "    '-ffunction-sections -Wl,--gc-sections'; do\n"
          "    " CC "$flags facts.m && ./a.out || exit\n"
          "done\n" CC "-E facts.m -o facts.mi && " CC "-w facts.mi && ./a.out");
}

Test(plugin, it_sees_into_templates)
{
    shell(CXX "-O2 -x objective-c++ facts.m && ./a.out");
}

Test(plugin, it_sees_into_precompiled_headers_and_modules)
{
    shell(CC "-x objective-c-header facts.h -o c.pch\n" CC "-include-pch c.pch facts.m\n"
             "./a.out\n" CXX "-x objective-c++-header facts.h -o cxx.pch\n" CXX
             "-include-pch cxx.pch -x objective-c++ facts.m\n"
             "./a.out\n" CC "-fmodules -fmodules-cache-path=modules -fno-implicit-module-maps "
             "-fmodule-map-file=module.modulemap facts.m\n"
             "./a.out && find modules -name 'Facts*.pcm' | grep -q .");
}

Test(plugin, ccache_keeps_its_facts_before_and_behind_the_driver)
{
    cr_assert_str_eq(shell("export CCACHE_DIR=$PWD/cache\n"
                           "ln -s \"$(command -v ccache)\" \"$(basename '" CLANG "')\"\n"
                           "for round in 1 2; do\n"
                           "    ccache " CC "-c facts.m && " CC "facts.o && ./a.out || exit\n"
                           "done\n"
                           "ccache --print-stats | awk '/^direct_cache_hit/ { print $2 }'\n"
                           "OBJRO_CLANG=$PWD/$(basename '" CLANG "') " CC "-c facts.m\n" CC
                           "facts.o && ./a.out"),
                     "1\n");
}

Test(plugin, it_gives_the_facts_of_another_cpu)
{
    write_file("arm.m", "#import \"facts.h\"\n"
                        "@interface A : NSObject { small_t style; } @end @implementation A @end");
    assert_contains(shell(CC "--target=aarch64-linux-gnu -c arm.m\n"
                             "objro pack arm.o -o packed.o && objro dump packed.o"),
                    "unsigned char level : 3;");
}

Test(plugin, plain_code_keeps_apples_encodings_and_records_no_sends)
{
    write_file("plain.m", "#import \"facts.h\"\n#include <stdio.h>\n"
                          "int main(void) { puts(@encode(small_t)); return send_in_header(nil); }");
    cr_assert_str_eq(shell("objro-cc plain.m && ./a.out && objro dump --raw a.out |\n"
                           "    awk '$3 == \"sends\" { print $4 }'"),
                     "{?=b1b3}\nnone\n");
}

Test(plugin, a_caller_with_apples_meanings_sees_only_the_widths_in_an_ivar)
{
    write_file("class.m", "#import \"facts.h\"\nstruct b1c2 { int b3i4 : 5; small_t inner; };\n"
                          "@interface A : NSObject { struct b1c2 x; } @end @implementation A @end");
    write_file("main.c", "#include <objc/runtime.h>\n#include <stdio.h>\n"
                         "int main(void) { puts(ivar_getTypeEncoding(\n"
                         "    class_getInstanceVariable(objc_getClass(\"A\"), \"x\"))); }");
    cr_assert_str_eq(shell(CC "-c class.m && objro-cc main.c class.o && ./a.out"),
                     "{b1c2=\"b3i4\"b5\"inner\"{?=\"bold\"b1\"level\"b3}}\n");
}

Test(plugin, without_it_what_needs_a_fact_is_refused)
{
    g_setenv("OBJRO_CLANG", "clang-14", true);
    write_file("size.m", "#import \"facts.h\"\n#include <objc/encoding.h>\n"
                         "int main(int count, char **words) {\n"
                         "    return count > 1 ? objc_sizeof_type(@encode(small_t)) : 0; }");
    shell(CC "size.m && ./a.out");
    assert_contains(RUN("./a.out", "measure").err, "the layout of {?=b1b3} is unknown");
}

Test(plugin, without_it_an_ivar_that_asks_for_an_alignment_is_refused)
{
    g_setenv("OBJRO_CLANG", "clang-14", true);
    write_file("a.h",
               "#import <objc/NSObject.h>\n@interface A : NSObject <NSObject> { IVARS } @end");
    write_file("a.m", "#import \"a.h\"\n@implementation A\n"
                      "void local(void) { _Alignas(64) char line; }\n@end");
    write_file("user.m", "#import \"a.h\"\n@implementation A (More) @end");
#define NO_GAP "'-DIVARS=char before[56]; long line __attribute__((aligned(64)));' "
    assert_refused("objro-cc " NO_GAP "-c a.m -o out", "a.h: an ivar of A asks for an alignment");
    shell("objro-cc " NO_GAP "-c user.m\n"
          "objro-cc '-DIVARS=struct { _Alignas(64) char line; } of_type; int aligned;' -c a.m");
    // The driver cannot read standard input twice, but the packer sees a gap.
    assert_refused("objro-cc '-DIVARS=char first; _Alignas(64) char line;' -shared -xobjective-c - "
                   "-o out <a.m",
                   "ivar line of A asks for an alignment");
}

// The program sends -scale: with an int, and so its code has a record of that name.
Test(plugin, a_send_without_a_record_never_takes_another_sends_types)
{
    write_file("other.m", "@protocol Real - (double)scale:(double)value; @end\n"
                          "double other(id<Real> object) { return [object scale:1]; }");
    cr_assert_str_eq(
        shell("OBJRO_CLANG=clang-14 " CC "-O2 -c other.m && " CC "-O2 -c hooked.m\n"
              "objro-cc -shared other.o -o other.so && objro-cc -r hooked.o other.o -o both.o\n"
              "for files in 'hooked.o ./other.so' 'hooked.o other.o' both.o; do\n"
              "    objro-cc $files && ./a.out || exit\n"
              "done"),
        "d@:d d@:d d@:d ");
}

// The optimizer finds that the destructor does nothing, and makes the send a plain call.
Test(plugin, a_recorded_send_is_never_a_tail_call)
{
    write_file("tail.mm", "@protocol P - (void)run; @end struct Idle { ~Idle() {} };\n"
                          "void first(id object) { [object run]; }\n"
                          "void second(id object) { Idle idle; [object run]; }");
    cr_assert_str_eq(shell("for flag in -fgnustep -g0; do\n"
                           "    objro-c++ $flag -O2 -S -emit-llvm tail.mm -o - |\n"
                           "        grep -c 'notail call.*objc_msgSend' || true\n"
                           "done"),
                     "2\n0\n");
}

Test(plugin, code_may_name_the_isa_of_an_nsobject_that_another_file_implements)
{
    write_file("root.h", "#include <objc/runtime.h>\n"
                         "@interface NSObject { @public Class isa; long second; } @end");
    write_file("root.m", "#import \"root.h\"\n@implementation NSObject @end");
    write_file("main.m", "#import \"root.h\"\n"
                         "@implementation NSObject (Kind) - (Class)kind { return isa; } @end\n"
                         "int main(void) { long words[] = {0, 7}; NSObject *fake = (id)words;\n"
                         "    return fake->isa || fake->second != 7; }");
    shell(CC "-w root.m main.m && ./a.out");
}

Test(plugin, a_library_for_gnustep_exports_its_classes_and_ivars_with_any_clang)
{
    write_file("box.h",
               "#import <objc/NSObject.h>\n"
               "@interface Box : NSObject { @package int shared; @private int own; } @end");
    write_file("box.m", "#import \"box.h\"\n@implementation Box @end");
    write_file("main.m", "#import \"box.h\"\n"
                         "@implementation Box (More) - (int)sum { return shared + own; } @end\n"
                         "int main(void) { return [[Box new] sum]; }");
    shell("for clang in '" CLANG "' clang-14; do export OBJRO_CLANG=$clang\n"
          "    " CC "-O2 -fvisibility=hidden -shared box.m -o box.so\n"
          "    " CC "main.m ./box.so && ./a.out || exit\n"
          "done");
    cr_assert_str_empty(shell("objro-cc -fvisibility=hidden -shared box.m -o box.so\n"
                              "nm -D --defined-only box.so | grep Box || true"));
}

Test(plugin, damaged_facts_are_refused)
{
    write_file("cut.s", ".section objc_send_facts\n.ascii \"\\0\\0name\\0types\"");
    shell("objro-cc -c cut.s");
    assert_refused("objro pack cut.o -o out", "objc_send_facts: a string has no end");
}
