// `objro demangle`, and the mangler whose work it undoes.
#include "tests/swift/support.h"

TestSuite(swift_demangle, .init = toolchain_enter, .fini = sandbox_leave);

static void assert_demangles(const char *symbol, const char *expected)
{
    cr_assert_str_eq(MUST_RUN(OBJRO, "demangle", symbol), g_strconcat(expected, "\n", NULL));
}

static char *symbols_of(const char *module, const char *source)
{
    write_file("names.swift", source);
    return shell("objro-cc -module-name %s -c names.swift; nm names.o", module);
}

Test(swift_demangle, every_row_from_swifts_tests_comes_out_right)
{
    for (char ***row = read_table("names.tsv"); *row; row++)
        assert_demangles((*row)[0], (*row)[1]);
}

Test(swift_demangle, members_that_objro_does_not_compile_demangle_too)
{
    static const char *const rows[][2] = {
        {"$s4main1CC3run5times_SbSi_SStKF",
         "main.C.run(times: Swift.Int, _: Swift.String) throws -> Swift.Bool"},
        {"_$s4main1SV5countSivgZ", "static main.S.count.getter : Swift.Int"},
        {"$S4main1CC3ageSivpfi", "variable initialization expression of main.C.age : Swift.Int"},
        {"$s4main1CCfE", "main.C.__ivar_destroyer"},
        {"$s4main1SVyS2icig", "main.S.subscript.getter : (Swift.Int) -> Swift.Int"},
        {"$s4main4swapyySiz_SSdtF", "main.swap(inout Swift.Int, Swift.String...) -> ()"},
        {"$s4main4GridVySdSicipMV",
         "property descriptor for main.Grid.subscript(Swift.Int) -> Swift.Double"},
        {"$s3Kit1CC4mainEACycfC", "(extension in main):Kit.C.init() -> Kit.C"},
        {"$sSi4mainE4zeroSivg", "(extension in main):Swift.Int.zero.getter : Swift.Int"},
        {"$s4main1gyySiXCvp", "main.g : @convention(c) (Swift.Int) -> ()"},
        {"$s4main1C3_ABLLCN", "type metadata for main.(C in _AB)"},
        {"$s4main1EO1ayA2CmFWC", "enum case for main.E.a(main.E.Type) -> main.E"},
        {"$s4main1xAA1P_pvp", "main.x : main.P"},
        {"$s4main1SV2eeoiySbAC_ACtFZ", "static main.S.== infix(main.S, main.S) -> Swift.Bool"},
        {"$s4main1SVSQAAMc",
         "protocol conformance descriptor for main.S : Swift.Equatable in main"},
        {"$sBoWV", "value witness table for Builtin.NativeObject"},
        {"_TtP4main1P_", "main.P"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        assert_demangles(rows[i][0], rows[i][1]);
}

Test(swift_demangle, anything_else_passes_through)
{
    static const char *const names[] = {"main",
                                        "_ZN1a1bEv",
                                        "$s",
                                        "$s4main",
                                        "$s4main6Person",
                                        "$s9main",
                                        "$sAZN",
                                        "_TtC4main",
                                        "_TtC4main1Cx",
                                        "$s4main1fyyxlF",
                                        "$s99999999999999999999aN",
                                        "$s4main0Z0VN",
                                        ""};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        assert_demangles(names[i], names[i]);
}

Test(swift_demangle, a_symbol_past_a_limit_passes_through)
{
    GString *deep = g_string_new("$sSi"), *doubling = g_string_new("$sSiSg");
    for (int i = 0; i < 20000; i++)
        g_string_append(deep, "Sg");
    for (int slot = 'A'; slot < 'Z'; slot++)
        g_string_append_printf(doubling, "_A%ctSg", slot);
    assert_demangles(deep->str, deep->str);
    assert_demangles(doubling->str, doubling->str);
}

Test(swift_demangle, the_filter_changes_only_symbols)
{
    write_file("in", "0 T $s4main1CCMa\r\n‘$sSiN’ x$sSiN \xFF (_TtC4main7Größe.x) $sSSN");
    cr_assert_str_eq(
        shell("objro demangle <in"),
        "0 T type metadata accessor for main.C\r\n‘type metadata for Swift.Int’ x$sSiN "
        "\xFF (main.Größe.x) type metadata for Swift.String");
    shell("{ printf 'a\\000b $s'; head -c 3000000 /dev/zero | tr '\\000' y; } >in; objro demangle "
          "<in | cmp - in");
}

Test(swift_demangle, the_mangler_writes_the_symbols_that_swift_does)
{
    char *symbols =
        symbols_of("main", "class Person {}; class PersonList { var head = Person() }\n"
                           "var pair = (1, 2); var f: ((Int, Int) -> Int)?; var bücher = 0");
    assert_contains(symbols, " $s4main10PersonListC4headAA0B0CvpWvd\n");
    assert_contains(symbols, " $s4main4pairSi_Sitvp\n");
    assert_contains(symbols, " $s4main1fS2i_SitcSgvp\n");
    assert_contains(symbols, " $s4main009bcher_kvaSivp\n");
    assert_contains(symbols_of("objc_subclass", "class SwiftGizmo: NSObject { var x = 0 }"),
                    " $s13objc_subclass10SwiftGizmoC1xSivpWvd\n");
    assert_contains(symbols_of("MyModule", "class Test {}"), " $s8MyModule4TestCACycfC\n");
    symbols = symbols_of("main", "class Node { weak var next: Node? }; weak var gw: Node?");
    assert_contains(symbols, " $s4main4NodeC4nextACSgvpWvd\n");
    assert_contains(symbols, " $s4main2gwAA4NodeCSgvp\n");
    symbols = symbols_of("main", "class Foo { class Ding { class Str {} } }");
    assert_contains(symbols, " OBJC_CLASS_$__TtCCC4main3Foo4Ding3Str\n");
    assert_contains(symbols, " $s4main3FooC4DingC3StrCAGycfC\n");
}

Test(swift_demangle, demangling_what_is_mangled_gives_the_declaration_back)
{
    static const char *const modules[] = {"main", "PersonKit", "Größe"};
    for (unsigned seed = 0; seed < G_N_ELEMENTS(modules); seed++) {
        maker_t maker = new_maker(seed, modules[seed]);
        GString *expected = g_string_new("");
        for (int i = 0; i < 20; i++)
            declare_random_type(&maker);
        for (int i = 0; i < 200; i++) {
            char *outer = random_name(&maker), *inner = random_name(&maker),
                 *field = random_name(&maker);
            char *cls = g_strdup_printf("%s.%s.%s", maker.module, outer, inner);
            phrase_t type = random_sample(&maker, 4, false).type;
            g_string_append_printf(maker.source,
                                   "class %s { class %s { var %s: %s; weak var w: %s? } }\n", outer,
                                   inner, field, type.source, inner);
            g_string_append_printf(expected, " direct field offset for %s.%s : %s\n", cls, field,
                                   type.printed);
            g_string_append_printf(expected, " direct field offset for %s.w : %s?\n", cls, cls);
            g_string_append_printf(expected, " %s.%s.init() -> %s.%s\n", maker.module, outer,
                                   maker.module, outer);
        }
        write_file("symbols", symbols_of(maker.module, maker.source->str));
        char *demangled = shell("grep ' [$]s' symbols | objro demangle");
        cr_assert_not(strstr(demangled, "$s"), "%.300s", strstr(demangled, "$s"));
        for (char **line = g_strsplit(expected->str, "\n", 0); **line; line++)
            cr_assert(strstr(demangled, g_strconcat(*line, "\n", NULL)), "no symbol means%s",
                      *line);
    }
}
