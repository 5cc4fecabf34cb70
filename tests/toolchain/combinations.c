// Compilers, linkers and their options. With each, the program works, and ten times the classes
// cost no more relocations.
#include "tests/toolchain/support.h"

#include <criterion/parameterized.h>

TestSuite(combinations, .init = toolchain_enter, .fini = sandbox_leave);

typedef struct {
    char clang[12], compile[64], link[96];
} combination_t;

#define TRIM "-Wl,--gc-sections,--as-needed"

ParameterizedTestParameters(combinations, keep_loading_free)
{
    static combination_t combinations[] = {
        {"clang-14", "-O0 -g", "-fuse-ld=bfd -pie"},
        {"clang-14", "-O2", "-fuse-ld=gold -shared"},
        {"clang-14", "-O2 -fno-pic", "-fuse-ld=lld -no-pie"},
        {"clang-14", "-O2 -flto", "-fuse-ld=bfd -shared"},
        {"clang-19", "-O2 -fno-pic", "-fuse-ld=bfd -no-pie"},
        {"clang-19", "-O0 -fno-pic", "-fuse-ld=gold -no-pie"},
        {"clang-19", "-O2 -fPIE -g -gz", "-fuse-ld=gold -pie"},
        {"clang-19", "-O0 -fPIE", "-fuse-ld=lld -pie -s"},
        {"clang-19", "-Os -ffunction-sections", "-fuse-ld=bfd -shared " TRIM},
        {"clang-19", "-O2 -ffunction-sections", "-fuse-ld=gold -pie -Wl,--icf=all " TRIM},
        {"clang-19", "-O2 -ffunction-sections", "-fuse-ld=lld -shared -Wl,--icf=all " TRIM},
        {"clang-19", "-O2", "-fuse-ld=bfd -static " TRIM},
        {"clang-19", "-O0", "-fuse-ld=gold -static"},
        {"clang-19", "-O2", "-fuse-ld=lld -static-pie"},
        {"clang-19", "-O2 -g -flto=thin", "-fuse-ld=lld -pie"},
        {"clang-19", "-O2 -flto", "-fuse-ld=gold -pie"},
        {"clang-19", "-O1 -fsanitize=address", "-shared"},
        {"clang-19", "-O1 -fsanitize=undefined -fsanitize-trap=all", "-pie"},
        {"clang-19", "-O1 -fsanitize=thread", "-pie"},
    };
    return cr_make_param_array(combination_t, combinations, G_N_ELEMENTS(combinations));
}

static void build(const combination_t *with, int count)
{
    shell("objro-cc %s -Werror -DCOUNT=%d -c many.m\n"
          "objro-cc %s %s -Werror shapes.o category.o many.o %s -o ./with%d",
          with->compile, count, with->compile, with->link,
          strstr(with->link, "-shared") ? "" : "program.o", count);
}

ParameterizedTest(combination_t *with, combinations, keep_loading_free)
{
    g_setenv("OBJRO_CLANG", with->clang, true);
    shell("objro-cc %s -Werror -c shapes.m category.m program.m", with->compile);
    build(with, 10);
    build(with, 100);
    // ThreadSanitizer takes the address of each class's reference.
    int expected = strstr(with->compile, "thread") ? 100 - 10 : 0;
    cr_assert_eq(dynamic_relocations("with100") - dynamic_relocations("with10"), expected, "%s %s",
                 with->compile, with->link);
    assert_contains(shell("strip with100 && objro dump with100"), "@interface Many99");
    if (strstr(with->link, "-shared"))
        shell("objro-cc %s program.o ./with100 && ./a.out", with->compile);
    else
        shell("./with100");
}

#define COMPILE "objro-cc -O2 -c shapes.m category.m many.m program.m\n"

Test(combinations, a_relocatable_link_is_packed_by_the_final_one)
{
    shell(COMPILE "objro-cc shapes.o category.o many.o program.o -o direct");
    for (const char *const *linker = (const char *[]){"bfd", "gold", "lld", NULL}; *linker;
         linker++) {
        shell("objro-cc -fuse-ld=%s -r shapes.o category.o -o first.o\n"
              "objro-cc -fuse-ld=%s -r many.o program.o -o second.o\n"
              "objro-cc first.o second.o -o program && ./program",
              *linker, *linker);
        cr_assert_eq(dynamic_relocations("program"), dynamic_relocations("direct"));
    }
}

Test(combinations, an_archive_gives_only_the_members_that_are_needed)
{
    // Two members have one name, and the one that is not needed could not be linked.
    shell(COMPILE
          "mkdir other && echo 'void missing(void); void f(void) { missing(); }' >other/f.m\n"
          "objro-cc -c other/f.m -o other/shapes.o\n"
          "ar qc libfull.a other/shapes.o shapes.o many.o\n"
          "ar qcT other/libthin.a other/shapes.o shapes.o many.o");
    for (const char *const *linker = (const char *[]){"bfd", "gold", "lld", NULL}; *linker;
         linker++) {
        for (const char *const *name = (const char *[]){"full", "thin", NULL}; *name; name++) {
            shell("objro-cc -fuse-ld=%s program.o category.o -L. -Lother -l%s -o program\n"
                  "./program every_kind_of_reference_works",
                  *linker, *name);
            assert_contains(shell("objro verify program"), " 3 classes");
        }
    }
}

Test(combinations, members_with_only_classes_or_categories_are_kept_on_request)
{
    shell(COMPILE "objro-cc shapes.o category.o many.o program.o -o direct\n"
                  "ar rc libshapes.a shapes.o category.o many.o\n"
                  "objro-cc -flto -c category.m -o bitcode.o && objro pack many.o -o packed.o\n"
                  "llvm-ar-19 rc libmixed.a shapes.o bitcode.o packed.o\n"
                  "objro-cc program.o -ObjC libmixed.a && ./a.out");
    static const char *const ways[] = {"-ObjC -L. -lshapes -lshapes", "-Wl,-ObjC libshapes.a",
                                       "-Wl,--whole-archive libshapes.a -Wl,--no-whole-archive"};
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        shell("objro-cc program.o %s -o program && ./program", ways[i]);
        cr_assert_eq(dynamic_relocations("program"), dynamic_relocations("direct"));
    }
}

Test(combinations, as_needed_keeps_a_library_of_categories)
{
    shell(COMPILE "objro-cc -shared shapes.o many.o -o libshapes.so\n"
                  "objro-cc -shared category.o -L. -lshapes -o libcategory.so\n"
                  "objro-cc program.o -Wl,--as-needed -L. -lcategory -lshapes -Wl,-rpath,.\n"
                  "./a.out every_kind_of_reference_works");
    assert_contains(shell("readelf -d libcategory.so"), "NODELETE");
}

Test(combinations, sends_are_direct_calls_even_beside_a_library_that_imports_them)
{
    shell(COMPILE
          "objro pack shapes.o category.o -o packed.o && gcc -shared packed.o -o shapes.so");
    for (const char *const *linker = (const char *[]){"bfd", "gold", "lld", NULL}; *linker;
         linker++) {
        shell("objro-cc -fuse-ld=%s program.o many.o ./shapes.so && ./a.out", *linker);
        cr_assert_null(strstr(shell("readelf -rW a.out"), "objc_msgSend"), "%s", *linker);
    }
}

Test(combinations, another_tools_link_may_take_the_fast_path_too)
{
    shell(COMPILE "objro pack shapes.o category.o many.o program.o -o packed.o\n"
                  "gcc packed.o -L" BUILD_DIR LIBRARY_FLAGS "-lobjro-send -lobjro && ./a.out");
    cr_assert_null(strstr(shell("readelf -rW a.out"), "objc_msgSend"));
}

Test(combinations, symbols_resolve_among_packed_objects_as_in_any_link)
{
#define SHARED "inline int &counter() { static int n; return n; }\n"
    write_file("a.mm", SHARED "extern \"C\" int wrapped() { return 1; }\n"
                              "int overridden() { return 10; } int bump() { return ++counter(); }");
    write_file("b.mm",
               SHARED "extern \"C\" int wrapped(), __real_wrapped(), *first(), *second();\n"
                      "extern \"C\" int __wrap_wrapped() { return __real_wrapped() + 1; }\n"
                      "__attribute__((weak)) int overridden() { return 0; } int bump();\n"
                      "int main() { bump(); return wrapped() + overridden() + counter() != 13"
                      " || first() != second(); }");
    write_file("c.m", "int common[1]; int *first(void) { return common; }");
    write_file("d.m", "int common[4]; int *second(void) { return common; }");
    shell("objro-cc -fcommon -c c.m d.m && objro-c++ -g -c a.mm b.mm\n"
          "for linker in bfd gold lld; do\n"
          "    objro-c++ -fuse-ld=$linker -Wl,--wrap=wrapped b.o a.o c.o d.o && ./a.out\n"
          "done");
}

Test(combinations, objective_cxx_links_statically_and_with_either_library)
{
    shell("objro-cc -c ../sample/greeter.m");
    static const char *const ways[] = {"objro-c++ -static", "objro-c++ -stdlib=libc++",
                                       "objro-cc -lstdc++"};
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        // Linkers warn of dlopen in a static program.
        cr_assert_eq(try_shell("%s ../sample/main.mm greeter.o", ways[i]).status, 0, "%s", ways[i]);
        cr_assert_str_eq(shell("./a.out"), "Hello, and no plug-in\n");
        assert_contains(shell("nm a.out"), "objro_cxx_shim");
    }
}

Test(combinations, debug_information_still_leads_to_each_source_line)
{
    shell("objro-cc -g shapes.m category.m many.m program.m");
    assert_contains(
        shell("addr2line -e a.out $(nm a.out | grep -F 'Perimeter) perimeter' | cut -d' ' -f1)"),
        "category.m:5");
}

static void assert_caught(const char *checker, const char *mistake, const char *message)
{
    result_t result = try_shell("%s ./a.out %s", checker, mistake);
    cr_assert_neq(result.status, 0, "%s passed", mistake);
    assert_contains(result.err, message);
}

Test(combinations, address_sanitizer_sees_mistakes_with_objects)
{
    shell("objro-cc -g -fsanitize=address,undefined mistakes.m && ./a.out");
    assert_caught("", "use-after-free", "heap-use-after-free");
    assert_caught("", "leak", "detected memory leaks");
}

Test(combinations, thread_sanitizer_sees_a_race_on_an_ivar)
{
    shell("objro-cc -g -fsanitize=thread mistakes.m && ./a.out");
    assert_caught("", "race", "data race");
}

Test(combinations, valgrind_sees_mistakes_with_objects)
{
    const char *valgrind = "valgrind -q --error-exitcode=9 --leak-check=full";
    shell("objro-cc -g mistakes.m && %s ./a.out", valgrind);
    assert_caught(valgrind, "use-after-free", "Invalid read");
    assert_caught(valgrind, "leak", "definitely lost");
}

Test(combinations, aarch64_code_needs_no_relocations_for_its_classes_either)
{
    for (int level = 0; level <= 2; level += 2) {
        shell("for count in 10 100; do\n"
              "    objro-cc --target=aarch64-linux-gnu -ffreestanding -O%d -DCOUNT=$count "
              "-c shapes.m category.m many.m\n"
              "    objro pack shapes.o category.o many.o -o packed.o\n"
              "    ld.lld -shared packed.o -o with$count\n"
              "done",
              level);
        assert_contains(shell("objro verify with100"), "103 classes");
        cr_assert_eq(dynamic_relocations("with10"), dynamic_relocations("with100"));
    }
}

Test(combinations, a_frameworks_own_classes_and_blocks_win_in_a_static_link)
{
    shell("from='%s'\n"
          "objro-cc -static -I\"$from/..\" \"$from/own_nsobject.m\" && ./a.out\n"
          "objro-cc -static -I\"$from/..\" \"$from/framework.m\" \"$from/parts/kit.m\" && ./a.out",
          FIXTURE("behaviour"));
}
