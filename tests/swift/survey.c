// `objro layout` on Swift that objro cannot compile: what it lays out, and what it calls unknown.
#include "tests/swift/support.h"

TestSuite(swift_survey, .init = toolchain_enter, .fini = sandbox_leave);

static json_object *survey(const char *arguments)
{
    json_object *types = json_tokener_parse(shell("objro layout --json %s", arguments));
    cr_assert(types);
    return types;
}

static const char *text_at(json_object *object, const char *key)
{
    return json_object_get_string(json_object_object_get(object, key));
}

static json_object *type_named(json_object *types, const char *name)
{
    json_object *found = NULL;
    for (size_t i = 0; i < json_object_array_length(types) && !found; i++)
        if (g_str_equal(text_at(json_object_array_get_idx(types, i), "name"), name))
            found = json_object_array_get_idx(types, i);
    cr_assert(found, "%s is not listed", name);
    return found;
}

static void assert_unknown(const char *source, const char *name, const char *field,
                           const char *reason)
{
    write_file("a.swift", g_strconcat(source, "\nstruct Known { var a: Swift.Int16 }", NULL));
    json_object *types = survey("a.swift"), *type = type_named(types, name);
    json_object *unknown = json_object_object_get(type, "unknown");
    cr_assert(unknown && !text_at(type, "size"), "%s is laid out in: %.200s", name, source);
    cr_assert_eq(g_strcmp0(text_at(unknown, "field"), field), 0, "%s, in: %.200s",
                 json_object_to_json_string(unknown), source);
    assert_contains(text_at(unknown, "reason"), reason);
    assert_figures(type_named(types, "Known"), "size=2", source);
}

Test(swift_survey, each_target_gets_the_layouts_that_swiftc_gives_it)
{
    static const char *const targets[] = {"--cpu x86_64", "--cpu x86_64 --no-objc-interop",
                                          "--cpu aarch64", "--cpu aarch64 --no-objc-interop"};
    char ***rows = read_table("targets.tsv");
    shell("tail -n +2 " SOURCE_DIR "/tests/swift/targets.tsv | cut -f 1 >all.swift");
    for (unsigned i = 0; i < G_N_ELEMENTS(targets); i++) {
        json_object *types = survey(g_strconcat(targets[i], " all.swift", NULL));
        for (char ***row = rows; *row; row++) {
            char **cells = *row;
            if (!cells[1]) continue;
            const char *name =
                g_regex_split_simple("\\b(?:struct|enum|class) (\\w+)", cells[0], 0, 0)[1];
            bool differs = i + 1 < g_strv_length(cells) && *cells[i + 1];
            if (differs && g_str_equal(cells[i + 1], "-")) continue;
            assert_figures(type_named(types, name), cells[differs ? i + 1 : 1],
                           g_strconcat(targets[i], ": ", cells[0], NULL));
        }
    }
}

Test(swift_survey, a_folder_of_ordinary_swift_gets_the_layouts_that_swiftc_gives_it)
{
    json_object *types = survey("--cpu x86_64 " FIXTURE("swift/module"));
    for (char ***row = read_table("module.tsv"); *row; row++)
        assert_figures(type_named(types, (*row)[0]), (*row)[1], (*row)[0]);
    assert_figures(survey(FIXTURE("swift/module") " 'Stack<Int32>.Node?'"), "size=5", "a type");
}

Test(swift_survey, line_ends_and_a_byte_order_mark_change_nothing)
{
    char *clean = shell("cp -r " FIXTURE("swift/module") " 'a földer'; objro layout 'a földer'");
    cr_assert_str_eq(shell("sed -i '1s/^/\\xEF\\xBB\\xBF/; s/$/\\r/' 'a földer'/*.swift\n"
                           "objro layout 'a földer'"),
                     clean);
    cr_assert_str_eq(shell("sed -zi 's/\\n//g' 'a földer'/*.swift; objro layout 'a földer'"),
                     clean);
}

Test(swift_survey, a_folder_gives_its_swift_files_but_not_hidden_ones)
{
    shell("mkdir -p m/.build m/sub.swift empty; ln -s . m/loop\n"
          "echo 'struct A { var b: B }' >m/a.swift; echo 'struct B {}' >m/.build/b.swift\n"
          "echo 'struct B { var n: Int }' >m/sub.swift/b.swift; echo '{' >m/notes.txt");
    json_object *types = survey("m");
    cr_assert_eq(json_object_array_length(types), 2);
    assert_figures(type_named(types, "A"), "size=8", "m");
    assert_refused("objro layout empty", "empty: holds no .swift file");
    assert_refused("ln -s absent m/c.swift; objro layout m", "m/c.swift");
}

Test(swift_survey, what_cannot_be_known_is_listed_with_its_field_and_reason)
{
    static const char *const rows[][3] = {
        {"struct S { var a: Int; var b: URL? }", "b", "'URL' is not declared in this module"},
        {"struct S { var a: (Int, T) }; struct T { var u: Kit.Url }", "a", "'Kit.Url' is not"},
        {"enum S { case a, b(Date) }", "b", "'Date' is not declared"},
        {"class S: UIView { var a = 1 }", NULL, "'UIView' is not declared"},
        {"class S: B {}; class B: NSView {}", NULL, "'NSView' is not declared"},
        {"class B {}; protocol P {}; class S: B & P {}", NULL, "may include a superclass"},
        {"class V: UIView {}; struct S { unowned let a: V }", "a", "'UIView'"},
        {"protocol P: Kit {}; struct S { var a: any P }", "a", "'Kit' is not declared"},
        {"protocol P where Self: AnyObject {}; struct S { var a: P }", "a", "where clause"},
        {"class B {}; protocol P: B {}; struct S { var a: P }", "a", "requires 'B'"},
        {"struct S { var a: Kit.Type }", "a", "'Kit' is not declared"},
        {"import struct Kit.Range\nstruct S { var a: Range<Int> }", "a", "'Range' is not declared"},
        {"struct S { var a: some Equatable = 1 }", "a", "does not lay out 'some Equatable'"},
        {"struct S { var a: @convention(block) () -> () }", "a", "does not lay out"},
        {"struct S { let (a, b): (Int, Int) }", NULL, "a pattern declares"},
        {"struct S { var a: Int\n future var b: Int }", NULL, "cannot read this member"},
        {"struct S { var a: S? }", "a", "contains itself"},
        {"actor S {}", NULL, "an actor"},

        {"struct S { @State var a = 1 }", "a", "'@State' may be a property wrapper or a macro"},
        {"struct S { var a: Set< Int >\n@State\nvar b = 1 }", "b", "'@State'"},
        {"struct S {\n#if A\n@State\n#endif\nvar a = 1 }", "a", "'@State'"},
        {"@propertyWrapper struct W {}; struct S { @W var a: Int }", "a", "is a property wrapper"},
        {"enum N {}; struct S { @N.W var a: Int }", "a", "may be a property wrapper"},
        {"@Observable class S { var a = 1 }", NULL, "'@Observable' may be a macro"},
        {"struct S { @Mock func f() {} }", NULL, "'@Mock' may be a macro"},
        {"@_alignment(3) struct S { var a: Int8 }", NULL, "a power of two"},
        {"@_alignment(32) struct S { var a: Int8 }", NULL, "at most 16"},
        {"@_alignment struct S { var a: Int8 }", NULL, "needs a number"},
        {"#if A\n@_alignment(8)\n#endif\nstruct S {}", NULL, "an attribute depends on '#if'"},
        {"@_rawLayout(like: URL) struct S {}", NULL, "'URL' is not declared"},
        {"@_rawLayout(like: S) struct S {}", NULL, "contains itself"},
        {"@_rawLayout(likeArrayOf: Int, count: n + 1) struct S {}", NULL, "number for its count"},
        {"@_rawLayout(likeArrayOf: Int, count: 0x2000_0000) struct S {}", NULL, "the limit"},
        {"@_vector struct S {}", NULL, "may be a macro"},
        {"struct T { var a: Int8 }; struct S { var a: SIMD2<T> }", "a", "a vector of 'T'"},
        {"struct S { #fields(3) }", NULL, "a macro may add storage"},
        {"struct S { var a: Int = 1 { init {} get { 1 } } }", "a", "init accessor"},

        {"struct S {\n#if A\nvar a: Int\n#endif\n}", "a", "it depends on '#if'"},
        {"enum S { case a\n#if A\n#else\ncase b\n#endif\n}", "b", "it depends on '#if'"},
        {"#if A\ntypealias T = Int\n#else\ntypealias T = Int8\n#endif\nstruct S { var a: T }", "a",
         "'T' depends on '#if'"},
        {"#if A\nstruct Int {}\n#endif\nstruct S { var a: Int }", "a", "'Int' depends on '#if'"},
        {"#if A\n#else\nstruct T {}\n#endif\n#if B\n#else\nstruct S { var a: T }\n#endif", "a",
         "'T' depends on '#if'"},
        {"#if A\n@objc\n#endif\nenum S: Int { case a }", NULL, "an attribute depends on '#if'"},
        {"struct T {}; struct S { var a = T()\n#if A\n.b\n#endif\n}", NULL, "cannot read"},
        {"enum S { @available(*, unavailable) case a(Int) }", "a", "unavailable payload"},

        {"struct S { var a = f() }", "a", "inferred"},
        {"struct S { var a = 1 + 2.0 }", "a", "inferred"},
        {"struct S { var a = 1\n as Int8 }", "a", "inferred"},
        {"struct S { var a = Int(\"1\") }", "a", "inferred"},
        {"struct S { var a = Int8(exactly: 1) }", "a", "inferred"},
        {"struct S { var a = \"a\".count }", "a", "inferred"},
        {"struct T {}; extension T { init?(n: Int) {} }; struct S { var a = T(n: 1) }", "a",
         "inferred"},
        {"class A { init?() {} }; class B: A {}; struct S { var a = B() }", "a", "inferred"},
        {"enum E: Int { case a }; struct S { var a = E(rawValue: 0) }", "a", "inferred"},
        {"enum E { case a; static let b = 1 }; struct S { var a = E.b }", "a", "inferred"},
        {"enum E { case a(Int) }; struct S { var a = E.a }", "a", "inferred"},
        {"struct T {}; struct S { static func T() -> Int { 1 }; var a = T() }", "a", "inferred"},
        {"typealias IntegerLiteralType = Int8; struct S { var a = 1 }", "a", "inferred"},
        {"struct B<T> { var t: T }; struct S { var a = B(t: 1) }", "a", "not written out"},

        {"struct S<T> { var a: T }", "a", "the generic parameter 'T'"},
        {"struct S<each T> { var a: Int }", NULL, "not one type"},
        {"class K {}; enum E<T: AnyObject> { case a(T), b(T) }; struct S { var a: E<K> }", "a",
         "the generic parameter 'T'"},
        {"class K {}; struct G<T> {}; struct S { var a: G<K>.E }\n"
         "extension G where T: AnyObject { enum E { case a(T), b(T) } }",
         "a", "the generic parameter 'T'"},
        {"struct S { var a = [b ? 1 : 2] }", "a", "inferred"},
        {"struct Element {}; struct S: Sequence { var a: Element }", "a", "associated type"},
        {"struct Body {}; struct S { var a: Body }; extension S: View {}", "a", "associated type"},
        {"struct T {}; protocol P {}; extension P { typealias T = Int }; struct S: P { var a: T }",
         "a", "associated type"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        assert_unknown(rows[i][0], "S", rows[i][1], rows[i][2]);
}

Test(swift_survey, a_type_of_another_module_matters_only_where_it_is_stored)
{
    write_file("a.swift", "class V: UIView {}\n"
                          "struct S { var a: [URL]; var b: (URL) -> Date; var c: V?\n"
                          "var d: UnsafePointer<FILE>; var e: URL.Note; weak var f: V? }\n"
                          "extension URL { struct Note { var n: Int8 } }");
    assert_figures(survey("a.swift S"), "size=56 offsets=0,8,24,32,40,48", "S");
}

Test(swift_survey, objective_c_changes_what_is_declared_for_it)
{
    write_file("a.swift", "@objc protocol P {}; @objc enum E: Int32 { case a }\n"
                          "class C: NSObject { var p: P?; var e: E?; @NSManaged var n: Int }");
    assert_figures(survey("a.swift C"), "instance=21 offsets=8,16", "C");
    write_file("a.swift", "class C: NSObject { var p: NSObjectProtocol? }");
    assert_figures(survey("--no-objc-interop a.swift C"), "instance=32 offsets=16", "C");
}

Test(swift_survey, an_unknown_type_is_drawn_with_its_place_and_is_an_error_if_asked_for)
{
    write_file("a.swift", "struct Link {\n    var url: URL\n}\nstruct Page { var link: Link }\n");
    char *drawing = shell("objro layout a.swift");
    assert_contains(drawing, "struct Page: unknown\n"
                             "  link: 'URL' is not declared in this module (a.swift:2)\n");
    assert_contains(read_file(SOURCE_DIR "/docs/swift.md"), strstr(drawing, "struct Page"));
    assert_refused("objro layout a.swift Page",
                   "a.swift:2:14: error: 'Page' is unknown because of 'link': 'URL' is not");
}

Test(swift_survey, text_that_is_not_swift_is_an_error)
{
    static const char *const rows[][2] = {
        {"func f() {\n", "1:10: error: this '{' is never closed"},
        {"func f() { (1] }", "expected ')', not ']'"},
        {"struct S { var a: Int", "expected '}', but the text ends"},
        {"}", "expected a declaration"},
        {"struct {}", "expected a name"},
        {"let a = \"\\(1\"", "never ends"},
        {"let a = #/a/", "never ends"},
        {"#if A\nstruct S {}", "do not match"},
        {"#endif", "has no '#if'"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        write_file("a.swift", rows[i][0]);
        assert_refused("objro layout a.swift", rows[i][1]);
    }
    write_file("a.swift", g_strnfill(50000, '('));
    assert_refused("objro layout a.swift", "deeper than the limit of 256");
}

Test(swift_survey, types_without_end_stop_at_a_limit)
{
    assert_unknown("typealias A = B; typealias B = A; struct S { var a: A }", "S", "a", "itself");
    assert_unknown("struct G<T> { var g: G<[T]> }; struct S { var a: G<Int> }", "S", "a", "limit");
    assert_unknown("class G<T>: G<[T]> {}; class S: G<Int> {}", "S", NULL, "limit");
    GString *doubling = g_string_new("struct S { var a: A99<Int> }; typealias A0<T> = (T, T)\n");
    for (int i = 0; i < 99; i++)
        g_string_append_printf(doubling, "typealias A%d<T> = A%d<A%d<T>>\n", i + 1, i, i);
    assert_unknown(doubling->str, "S", "a", "expand past the limit");
}
