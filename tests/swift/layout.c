// `objro layout`.
#include "tests/swift/support.h"

#include <json.h>

TestSuite(swift_layout, .init = toolchain_enter, .fini = sandbox_leave);

static json_object *lay_out(const char *source, const char *type)
{
    write_file("types.swift", source);
    json_object *layout =
        json_tokener_parse(MUST_RUN("objro", "layout", "--json", "types.swift", type));
    cr_assert(layout);
    return layout;
}

static void assert_layout(const char *source, const char *type, const char *expected)
{
    assert_figures(lay_out(source, type), expected, source);
}

Test(swift_layout, every_row_from_swifts_tests_comes_out_right)
{
    for (char ***row = read_table("layouts.tsv"); *row; row++) {
        char *text = (*row)[0], *last = g_strrstr(text, "}; ");
        const char *type = last ? last + strlen("}; ") : text;
        if (g_str_has_suffix(text, "}"))
            type = g_strsplit_set(type, " :", 0)[1];
        else
            text = g_strndup(text, type - text);
        assert_layout(text, type, (*row)[1]);
    }
}

Test(swift_layout, optionals_without_extra_inhabitants_grow_by_a_tag)
{
    assert_layout("", "Int?", "size=9 stride=16 xi=0");
    assert_layout("", "Optional<Swift.Int16>?", "size=4 stride=4 align=2");
    assert_layout("", "(Int8, Bool)?", "size=2 xi=253");
    assert_layout("class C {}; struct W { weak var c: C? }", "W?", "size=9");
    assert_layout("class C {}; struct U { unowned let c: C }", "U?", "size=8");
}

Test(swift_layout, an_enums_size_follows_its_count_of_cases)
{
    static const struct {
        int count;
        const char *payload, *expected;
    } enums[] = {
        {0, "", "size=0"},
        {256, "", "size=1 xi=0"},
        {257, "", "size=2 align=2 xi=65279"},
        {254, "case p(Bool)", "size=1 xi=0"},
        {255, "case p(Bool)", "size=2"},
        {1, "case p(())", "size=1 xi=254"},
        {65280, "case p(Int8)", "size=2"},
        {65281, "case p(Int8)", "size=3 align=1"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(enums); i++) {
        GString *source = g_string_new("enum E {\n");
        for (int number = 0; number < enums[i].count; number++)
            g_string_append_printf(source, "case c%d\n", number);
        g_string_append_printf(source, "%s }", enums[i].payload);
        assert_layout(source->str, "E", enums[i].expected);
    }
}

Test(swift_layout, types_that_cannot_be_constructed_lay_out)
{
    assert_layout("class K { var a = [1, 2.5]; var b = [String: Int](); var c: Set<K> = []\n"
                  "var d: (_ x: Int) throws -> [K?]; var e = [\"k\": (1, true)] }",
                  "K", "size=8 instance=64 offsets=16,24,32,40,56");
}

Test(swift_layout, names_resolve_from_the_innermost_scope)
{
    const char *source = "struct Int { var a: Swift.Int8 }\n"
                         "class B: A { var x: Inner; var y: Int; var z: main.A.Inner.Deep }\n"
                         "class A { struct Inner { var p, q: Int16; enum Deep { case a, b } } }";
    assert_layout(source, "B", "offsets=16,20,21");
    assert_layout(source, "(A.Inner, label: Int)", "size=5 offsets=0,4");
}

Test(swift_layout, the_drawing_shows_header_fields_and_padding)
{
    char *drawing = MUST_RUN(OBJRO, "layout", FIXTURE("swift/padded.swift"));
    assert_contains(drawing, "hhhhhhhh                  header: reference counts\n");
    assert_contains(drawing, "      17      7   .......                  padding\n");
    assert_contains(read_file(SOURCE_DIR "/docs/swift.md"), drawing);
}

Test(swift_layout, enums_tuples_and_plain_values_are_drawn_too)
{
    write_file("a.swift", "enum E { case a(Int), b }; class K {}");
    char *drawing = shell("for type in E 'K?' '(Int8, Int)' K Int '[K: Int]'; do\n"
                          "    objro layout a.swift \"$type\"\n"
                          "done");
    assert_contains(drawing, "enum E: size 9, stride 16, alignment 8\n");
    assert_contains(drawing, "a(Int)\n       8      1  t                         tag\n");
    assert_contains(drawing, "some(K), or an unused pattern for another case\n");
    assert_contains(drawing, "9 bytes instead of 16: 1, 0\n");
    assert_contains(drawing, "########                  value\n");
}

Test(swift_layout, the_advised_order_heeds_alignments_above_a_word)
{
    GString *source = g_string_new("struct S {\n");
    for (int i = 0; i < 8; i++) // too many fields for the exact search
        g_string_append_printf(source, "var word%d: Int; var vector%d: SIMD4<Float>\n", i, i);
    write_file("a.swift", g_string_append(source, "}")->str);
    assert_contains(MUST_RUN(OBJRO, "layout", "a.swift"), "192 bytes instead of 256: vector0, ");
}

Test(swift_layout, nothing_is_advised_when_no_order_is_smaller)
{
    cr_assert_not(strstr(MUST_RUN(OBJRO, "layout", FIXTURE("swift/main.swift")), "order"));
}

static const struct {
    const char *name;
    int size, alignment;
} shapes[] = {{"Int", 8, 8},   {"Int?", 9, 8},   {"Int32", 4, 4}, {"Float?", 5, 4},
              {"Int16", 2, 2}, {"Int16?", 3, 2}, {"Bool", 1, 1},  {"(Int8, Int8, Int8)", 3, 1}};

static int least_size(const int *fields, int count, unsigned placed, int end)
{
    int least = placed + 1 == 1u << count ? end : G_MAXINT;
    for (int i = 0; i < count; i++) {
        if (placed >> i & 1) continue;
        int mask = shapes[fields[i]].alignment - 1;
        int size = least_size(fields, count, placed | 1 << i,
                              ((end + mask) & ~mask) + shapes[fields[i]].size);
        least = MIN(least, size);
    }
    return least;
}

Test(swift_layout, the_advised_order_is_the_best_there_is)
{
    enum { STRUCTS = 200, FIELDS = 6 };
    GRand *random = g_rand_new_with_seed(1);
    GString *source = g_string_new("");
    int fields[STRUCTS][FIELDS];
    for (int i = 0; i < STRUCTS; i++) {
        g_string_append_printf(source, "struct S%d {", i);
        for (int j = 0; j < FIELDS; j++) {
            fields[i][j] = g_rand_int_range(random, 0, G_N_ELEMENTS(shapes));
            g_string_append_printf(source, " var f%d: %s;", j, shapes[fields[i][j]].name);
        }
        g_string_append(source, " }\n");
    }
    json_object *all = lay_out(source->str, NULL);
    for (int i = 0; i < STRUCTS; i++) {
        json_object *layout = json_object_array_get_idx(all, i), *size;
        if (!json_object_object_get_ex(layout, "size_if_reordered", &size))
            size = json_object_object_get(layout, "size");
        cr_assert_eq(json_object_get_int(size), least_size(fields[i], FIELDS, 0, 0), "S%d", i);
    }
}

Test(swift_layout, a_bad_type_or_file_is_named)
{
    assert_refused(": >a.swift; objro layout a.swift '(Int, Nope)'",
                   "<type>:1:7: error: 'Nope' is not declared in this module");
    assert_refused("objro layout --cpu vax a.swift", "--cpu takes x86_64 or aarch64");
    assert_refused("objro layout a.swift 'Int Int'", "expected the end of the type");
    assert_refused("objro layout absent.swift", "absent.swift");
    assert_refused("objro layout --header --json a.swift", "--header takes only files");
}
