// Programs and libraries with Swift sources, through objro-cc.
#include "tests/swift/support.h"

TestSuite(swift_programs, .init = toolchain_enter, .fini = sandbox_leave);

#define EXAMPLE FIXTURE("swift/main.swift") " " FIXTURE("swift/host.m")
#define WITH_HEADER " -emit-objc-header-path main-Swift.h -I. "
#define BIRTHDAY "main.Person(age: 19, height: 180, name: \"Kevin\")\n"

Test(swift_programs, the_manuals_example_runs)
{
    cr_assert_str_eq(shell("objro-cc -fobjc-arc " EXAMPLE WITH_HEADER "&& ./a.out"), BIRTHDAY);
    char *manual = read_file(SOURCE_DIR "/docs/swift.md");
    assert_contains(manual, read_file(FIXTURE("swift/main.swift")));
    assert_contains(manual, read_file(FIXTURE("swift/host.m")));
    assert_contains(manual, BIRTHDAY);
    assert_contains(manual, shell("objro dump a.out main.Person | sed -n '/^class/,/^}/p'"));
    shell("objro verify a.out");
    assert_no_litter();
}

Test(swift_programs, unusual_values_are_described)
{
    write_file("main.swift", "class Odd { var f: Float = 0b101; var d = 1.0; var e = String()\n"
                             "var s = \"\\u{7F}\"; var o = NSObject()\n"
                             "var call: ((Int?, [Int: [Int]]) -> Int)? = nil }; let odd = Odd()");
    write_file("user.c", "#include \"main-Swift.h\"\n#include <stdio.h>\n"
                         "int main(void) { main_odd->d = -1 / 0.0;\n"
                         "puts(objro_swift_describe(main_odd)); }");
    char *text = shell("objro-cc main.swift user.c" WITH_HEADER "&& ./a.out");
    assert_contains(text, "main.Odd(f: 5.0, d: -inf, e: \"\", s: \"\\u{7F}\", o: <NSObject: 0x");
    assert_contains(shell("objro dump a.out main.Odd"), "((Int?, [Int: [Int]]) -> Int)");
    write_file("a.swift", "class K { var a = [String: (Int?) -> [Int]]?.none }");
    shell("objro pack a.swift -o a.o");
    assert_contains(shell("objro dump a.o"), "= [String: ((Int?) -> [Int])]?.none");
    assert_contains(shell("objro dump --json a.out"), "\"swift\":");
}

Test(swift_programs, it_links_in_every_way)
{
    static const char *const ways[] = {"-static", "-no-pie -Wl,--gc-sections", "-fuse-ld=gold",
                                       "-fuse-ld=lld-19 -flto -O2",
                                       "-g -Werror -std=gnu11 -x objective-c"};
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++)
        cr_assert_str_eq(shell("objro-cc %s " EXAMPLE WITH_HEADER "&& ./a.out", ways[i]), BIRTHDAY);
}

Test(swift_programs, the_packer_takes_sources_for_another_linker)
{
    shell("cp " EXAMPLE " .; objro layout --header main.swift >main-Swift.h; objro-cc -c host.m\n"
          "objro pack host.o main.swift -o packed.o\n"
          "cc packed.o" LIBRARY_FLAGS "-lobjro-swift -lobjro");
    cr_assert_str_eq(shell("./a.out"), BIRTHDAY);
    assert_refused("objro pack main.swift -o main.swift", "both an input and the output");
    assert_no_litter();
}

Test(swift_programs, the_files_of_one_command_are_one_module)
{
    shell("mkdir 'a folder'");
    write_file("a folder/bäse.swift", "class Base { var part = Part() }");
    write_file("part.swift", "struct Part { var n = 4 }; class Leaf: Base {}; let one = Leaf()");
    write_file("user.c", "#include \"kit.h\"\n#include <stdio.h>\n"
                         "int main(void) { puts(objro_swift_describe(Kit_one)); }");
    shell("objro-cc -module-name Kit -c 'a folder/bäse.swift' part.swift -emit-objc-header-path "
          "kit.h\n"
          "objro-cc -shared bäse.o part.o -o libkit.so\n"
          "objro-cc user.c -L. -lkit -Wl,-rpath,. -o user");
    cr_assert_str_eq(shell("./user"), "Kit.Leaf(part: Kit.Part(n: 4))\n");
    assert_refused("objro-cc -c part.swift -o out", "cannot find the type 'Base'");
}

Test(swift_programs, the_header_serves_c_and_objective_c_and_their_plus_pluses)
{
    shell("objro layout --header " FIXTURE("swift/values.swift") " " FIXTURE(
        "swift/references.swift") " >all.h\n"
                                  "echo '#include \"all.h\"' >user\n"
                                  "for language in c c++ objective-c 'objective-c -fobjc-arc' "
                                  "'objective-c++ -fobjc-arc'; do\n"
                                  "  objro-cc -Wall -Wextra -Werror -fsyntax-only -x $language "
                                  "user\n"
                                  "done\n"
                                  "gcc -Wall -Wextra -Werror -fsyntax-only -I" SOURCE_DIR
                                  "/runtime/include -x c user");
    write_file("clash.swift", "struct A { struct B {} }; struct A_B {}");
    assert_refused("objro layout --header clash.swift", "would both be 'A_B'");
}

Test(swift_programs, gcc_can_call_swifts_symbols)
{
    write_file(
        "user.c",
        "#include \"main-Swift.h\"\nint main(void) { return Person_new()->age != main_t->age; }");
    shell("objro-cc -c " FIXTURE("swift/main.swift") WITH_HEADER
          "\n"
          "gcc -Wall -Werror -I" SOURCE_DIR "/runtime/include -c user.c\n"
          "objro-cc user.o main.o && ./a.out");
}

// A C library stands in for Swift's runtime, and counts its calls.
Test(swift_programs, swifts_own_runtime_and_objros_each_get_their_own_calls)
{
    write_file("core.c", "int calls;\nvoid swift_retain(void) { calls++; }\n"
                         "void swift_allocObject(void) { calls += 10; }\nvoid "
                         "swift_slowAlloc(void) { calls += 10; }");
    write_file("real.c", "void swift_retain(void);\nvoid real(void) { swift_retain(); }");
    write_file(
        "user.c",
        "#include \"main-Swift.h\"\nextern int calls;\nvoid real(void);\n"
        "int main(void) { HeapObject *person = swift_retain(&Person_new()->_header); real();\n"
        "return calls != 1 || swift_retainCount(person) != 2; }");
    shell("cc -shared -fPIC core.c -o libcore.so; cc -c real.c\n"
          "objro-cc -c user.c " FIXTURE("swift/main.swift") WITH_HEADER
          "\n"
          "for order in '-lcore -lobjro-swift' '-lobjro-swift -lcore'; do\n"
          "  objro-cc user.o main.o real.o -L. -Wl,-rpath,." LIBRARY_FLAGS "$order; ./a.out\n"
          "done");
    cr_assert_str_empty(
        shell("nm -D " BUILD_DIR "/.libs/libobjro-swift.so | awk '$NF ~ /^_*swift_/'"));
}

Test(swift_programs, the_runtime_and_the_tools_agree_on_nested_and_private_names)
{
    write_file("a.swift",
               "class A { class B {}; struct S { enum E { class C {} } } }\n"
               "enum D1 { struct D2 { enum D3 { struct D4 { enum D5 { class Größe {} } } } } }");
    write_file("user.m", "#import <objc/NSObject.h>\n#import <objc/runtime.h>\n#import <stdio.h>\n"
                         "__attribute__((objc_runtime_name(\"_TtCV3KitP2_F1S1P\")))\n"
                         "@interface P : NSObject @end @implementation P @end\n"
                         "int main(int count, char **names) {\n"
                         "  while (*++names) puts(class_getName(objc_getClass(*names))); }");
    const char *readable = "main.A.B\nmain.A.S.E.C\nmain.D1.D2.D3.D4.D5.Größe\nKit.(S in _F).P\n";
    write_file("readable", readable);
    write_file("mangled", "_TtCC4main1A1B\n_TtCOVC4main1A1S1E1C\n_"
                          "TtCOVOVO4main2D12D22D32D42D57Größe\n_TtCV3KitP2_F1S1P\n");
    shell("objro-cc a.swift user.m");
    cr_assert_str_eq(shell("xargs -d '\\n' ./a.out <readable"), readable);
    cr_assert_str_eq(shell("xargs ./a.out <mangled"), readable);
    cr_assert_str_eq(shell("objro demangle <mangled"), readable);
    cr_assert_str_eq(shell("./a.out main.A.S main.A. .A main..A a.b.c.d.e.f.g.h"),
                     "nil\nnil\nnil\nnil\nnil\n");
}

Test(swift_programs, an_object_says_that_its_functions_have_landing_pads)
{
    shell("objro-cc -c " FIXTURE("swift/main.swift"));
    shell("readelf -n main.o | grep -qE 'IBT, SHSTK|BTI'");
    // Each function's first instruction.
    cr_assert_str_empty(
        shell("objdump -d main.o | awk 'label && !/endbr64|bti/; { label = />:$/ }'"));
}

Test(swift_programs, misuse_is_refused_and_harms_no_file)
{
    shell("cp " EXAMPLE " .");
    assert_refused("objro-cc main.swift host.m -o main.swift", "both an input and the output");
    assert_refused("objro-cc main.swift host.m -emit-objc-header-path host.m",
                   "both an input and the output");
    assert_refused("objro-cc -S main.swift -o out", "use -c");
    assert_refused("objro-cc -c absent.swift -o out", "absent.swift");
    assert_refused("objro-cc -c main.swift -module-name a-b -o out",
                   "'a-b' cannot be a module's name");
    assert_refused("objro-cc -c main.swift; cc -shared main.o -o out", "link with objro-cc");
    shell("cmp main.swift " FIXTURE("swift/main.swift") "; cmp host.m " FIXTURE("swift/host.m"));
    assert_no_litter();
}

static int build_classes(int count)
{
    GString *source = g_string_new("");
    for (int i = 0; i < count; i++)
        g_string_append_printf(
            source, "class C%d { var text = \"more than fifteen bytes\"; var next: C%d? }\n", i,
            (i + 1) % count);
    write_file("many.swift", source->str);
    shell("objro-cc -shared many.swift -o libmany.so");
    return dynamic_relocations("libmany.so");
}

Test(swift_programs, ten_thousand_classes_cost_no_more_to_load_than_ten)
{
    int few = build_classes(10);
    cr_assert_eq(build_classes(10000), few);
    write_file(
        "user.c",
        "#include <objc/runtime.h>\n#include <objro/state.h>\n#include <objro/swift.h>\n"
        "int main(void) {\n"
        "  Class last = objc_getClass(\"main.C9999\");\n"
        "  return objro_swift_class_metadata(last)->instanceSize != 40 ||\n"
        "         objro_class_state(objc_lookUpClass(\"main.C0\")) != OBJRO_CLASS_CLEAN;\n}");
    shell("objro-cc user.c -L. -lmany -Wl,-rpath,. && ./a.out");
}

// The C compiler's layout of the header is a second opinion on each offset and size.
Test(swift_programs, random_values_read_back_as_written_and_lie_where_the_header_says)
{
    enum { TYPES = 80, CLASSES = 150, FIELDS = 4 };
    maker_t maker = new_maker(1, "main");
    GString *expected = g_string_new(""),
            *host = g_string_new(
                "#include \"main-Swift.h\"\n#include <assert.h>\n#include <stdio.h>\n"
                "#define FIELD(C, i) objro_swift_get_field(C##_metadata(), i, &f); \\\n"
                "  assert(f.offset == offsetof(C, f##i) && "
                "objro_swift_value_witnesses(f.type)->size == sizeof ((C *)0)->f##i);\n"
                "#define SHOW(C) o = &C##_new()->_header; puts(objro_swift_describe(o)); "
                "swift_release(o);\n"
                "int main(void) { objro_swift_field f; HeapObject *o;\n");
    for (int i = 0; i < TYPES; i++)
        declare_random_type(&maker);
    for (int i = 0; i < CLASSES; i++) {
        g_string_append_printf(maker.source, "class C%d {\n", i);
        g_string_append_printf(expected, "main.C%d(", i);
        for (int j = 0; j < FIELDS; j++) {
            // With a byte after it, no field is empty, which C could not declare.
            sample_t sample = random_sample(&maker, 3, true);
            g_string_append_printf(maker.source, "  var f%d: (%s, Int8) = (%s, 7)\n", j,
                                   sample.type.source, sample.value.source);
            g_string_append_printf(expected, "f%d: (%s, 7)%s", j, sample.value.printed,
                                   j + 1 < FIELDS ? ", " : ")\n");
            g_string_append_printf(host, "FIELD(C%d, %d)\n", i, j);
        }
        g_string_append(maker.source, "}\n");
        g_string_append_printf(host, "SHOW(C%d)\n", i);
    }
    write_file("main.swift", maker.source->str);
    write_file("host.c", g_string_append(host, "}\n")->str);
    char **actual =
        g_strsplit(shell("objro-cc main.swift host.c" WITH_HEADER "&& ./a.out"), "\n", 0);
    for (char **line = g_strsplit(expected->str, "\n", 0); *line; line++, actual++)
        cr_assert_str_eq(*actual, *line, "got:\n%s\nnot:\n%s", *actual, *line);
}
