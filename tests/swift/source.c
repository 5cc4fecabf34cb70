// What the Swift front end reads, and what it refuses.
#include "tests/swift/support.h"

TestSuite(swift_source, .init = toolchain_enter, .fini = sandbox_leave);

static result_t compile(const char *source)
{
    write_file("a.swift", source);
    return RUN("objro-cc", "-c", "a.swift", "-o", "out");
}

static void assert_error(const char *source, const char *message)
{
    result_t result = compile(source);
    cr_assert_eq(result.status, 1, "status %d for: %.200s", result.status, source);
    cr_assert(g_str_has_prefix(result.err, "a.swift:") && g_str_has_suffix(result.err, "^\n"), "%s",
              result.err);
    assert_contains(result.err, message);
    cr_assert_not(g_file_test("out", G_FILE_TEST_EXISTS));
}

static char *repeated(const char *text, int count)
{
    GString *all = g_string_new("");
    while (count--)
        g_string_append(all, text);
    return g_string_free(all, false);
}

// `format` is given each number from 0, and the next.
static char *chain(const char *format, int count, const char *last)
{
    GString *all = g_string_new("");
    for (int i = 0; i < count; i++)
        g_string_append_printf(all, format, i, i + 1);
    g_string_append_printf(all, last, count);
    return g_string_free(all, false);
}

Test(swift_source, every_way_of_saving_a_file_gives_the_same_object)
{
    static const char *const forms[] = {
        "\xEF\xBB\xBF"
        "class Person {\r\n\tvar age = 18 // years\r\n\tvar name = \"Kevin\"\r\n}\r\n",
        "class Person {\r  var age = 18 // years\r  var name = \"Kevin\"\r}",
        "class Person { var age = 18; var name = \"Kevin\"; };",
        "#!/usr/bin/env swift\nimport Foundation\n/* a /* nested */ comment */ open class "
        "`Person`\n"
        "{ public private(set) var age: Int = 18,\n name:\nString =\n\"Kevin\" }",
    };
    cr_assert_eq(compile("class Person {\n  var age = 18\n  var name = \"Kevin\"\n}\n").status, 0);
    shell("mv out clean");
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        cr_assert_str_empty(compile(forms[i]).err);
        shell("cmp out clean");
    }
}

Test(swift_source, an_error_has_file_line_column_and_caret)
{
    cr_assert_str_eq(
        compile("\xEF\xBB\xBF// first\r\nclass 名前 {\r\n\tvar 色: Colour\r\n}\r\n").err,
        "a.swift:3:9: error: cannot find the type 'Colour' in this module, or among the standard "
        "types that objro compiles\n"
        "\tvar 色: Colour\n"
        "\t        ^\n");
}

Test(swift_source, what_is_not_a_declaration_of_storage_is_refused)
{
    static const char *const rows[][2] = {
        {"class C { func f() {} }", "1:11: error: functions are not supported"},
        {"class C { class func f() {} }", "functions are not"},
        {"class C { init() {} }", "initializers are not"},
        {"class C { deinit {} }", "deinitializers are not"},
        {"class C { var x: Int { 1 } }", "computed properties"},
        {"class C { var x = 1 {\ndidSet {} } }", "observers"},
        {"class C { static var x = 1 }", "static members"},
        {"class C { lazy var x = 1 }", "lazy properties"},
        {"struct Box<T> {}", "1:11: error: generic types"},
        {"protocol P {}", "protocols are not"},
        {"extension Int {}", "extensions are not"},
        {"typealias A = Int", "type aliases"},
        {"@objc class C {}", "attributes are not"},
        {"#if DEBUG\n#endif", "compiler directives"},
        {"import UIKit", "imports of other modules"},
        {"struct S: Equatable {}", "conformances"},
        {"enum E: Int { case a }", "raw values"},
        {"enum E { case a(Int), b(Int) }", "more than one payload"},
        {"indirect enum E { case a(E) }", "indirect enums"},
        {"print(1)", "statements are not"},
        {"var x = 1 + 2", "operators are not"},
        {"var x = 1\n  + 2", "operators are not"},
        {"var x = (1 + 2)", "operators are not"},
        {"var x = !true", "operators are not"},
        {"var x = 0..<5", "operators are not"},
        {"var x = true ? 1 : 2", "operators are not"},
        {"var x = 1 as Int8", "casts are not"},
        {"var x = try f()", "expressions are not"},
        {"var x = \\S.y", "key paths are not"},
        {"var x = #line", "macros and raw strings are not"},
        {"var x: Int = .max", "objro compiles no other kind of member"},
        {"var x = Int(1.5)", "this initializer of 'Int' is not supported"},
        {"var x: (any Error)?", "1:9: error: protocol existentials are not"},
        {"var x: some Equatable = 1", "opaque types are not"},
        {"var x: (Error & Sendable)?", "protocol compositions are not"},
        {"var x: Int.Type?", "metatypes are not"},
        {"var x: Range<Int>?", "among the standard types that objro compiles"},
        {"var f: (() throws(E) -> Int)?", "typed throws are not"},
        {"var f: ((inout Int) -> Int)?", "inout parameters are not"},
        {"struct S { var a: [Self]? }", "uses of 'Self' are not"},
        {"class C { nonisolated let x = 1 }", "concurrency modifiers are not"},
        {"class C { final func f() {} }", "functions are not"},
        {"actor A {}", "actors are not"},
        {"enum E { case a(Int = 1) }", "default values are not"},
        {"import struct Swift.Int", "imports of other modules"},
        {"var x = 1 var y = 2", "expected ';' or a new line"},
        {"var x = 1; var y = x", "only initial values that are a literal"},
        {"var x = \"\\(1)\"", "interpolation"},
        {"var x = \"\"\"\n\"\"\"", "multi-line"},
        {"var f = { 1 }", "closures are not"},
        {"var (a, b) = (1, 2)", "tuple patterns"},
        {"var a = [1]", "1:9: error: arrays, sets and dictionaries lay out, but cannot"},
        {"var a: Any = (1, 2, 3, 4)", "needs a box"},
        {"class C {}; weak var c: C? = C()", "freed at once"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        assert_error(rows[i][0], rows[i][1]);
}

Test(swift_source, what_swift_would_refuse_is_refused)
{
    static const char *const rows[][2] = {
        {"struct S { var s: S }", "1:16: error: 'S' contains itself"},
        {"struct A { var b: (Int, B?) }; enum B { case a(A) }", "contains itself"},
        {"class A: B {}; class B: A {}", "inherits from itself"},
        {"final class A {}; class B: A {}", "'A' is final"},
        {"class A: Int {}", "'Int' is not a class"},
        {"class A { var x = 1 }; class B: A { var x = 2 }", "already has a property 'x'"},
        {"class A {}; struct A {}", "'A' is already declared"},
        {"class A { var b = B() }; class B: A {}", "would never end"},
        {"class A { var x: Int }; var a = A()", "'x' has no initial value"},
        {"struct S { var x = 1 }; var s = S(y: 1)", "no such argument"},
        {"struct S { let x = 1 }; var s = S(x: 2)", "no such argument"},
        {"class A { weak var x: Int? }", "cannot be weak"},
        {"class A { weak var x: A }", "must be optional"},
        {"enum E { var x = 1 }", "cannot have stored properties"},
        {"enum E { case a }; var e = E.b", "no case 'b'"},
        {"enum E { case a(Int) }; var e = E.a", "needs its payload"},
        {"var x: Int8 = 128", "does not fit in 'Int8'"},
        {"var x: UInt = -1", "does not fit"},
        {"var x: Float = 1e39", "does not fit"},
        {"var x: Int = 1.5", "not of type 'Int'"},
        {"var x: (a: Int, b: Int) = (b: 1, a: 2)", "not of type"},
        {"var x: Character = \"ab\"", "exactly one character"},
        {"var x = nil", "cannot infer"},
        {"var x", "needs a type"},
        {"var x: Set<Int, Int>?", "takes 1 generic argument"},
        {"class A { case a }", "a case belongs in an enum"},
        {"weak class A {}", "only a property can be weak"},
        {"final struct S {}", "only a class or its property can be final"},
        {"var x = 0x1.8", "needs an exponent"},
        {"var x = \"\x01\"", "needs an escape sequence"},
        {"var `` = 1", "between backticks"},
        {"var f: ((x: Int) -> Int)?", "cannot have labels"},
        {"var t: (a: Int, a: Int)?", "'a' is used twice"},
        {"var t: (1, 2)?", "expected a type"},
        {"var t = (1 2)", "',' or ')'"},
        {"var x: Int", "'x' needs an initial value"},
        {"var x = Int(radix: 2)", "this initializer of 'Int'"},
        {"enum E { case a(Int) }; var e = E.a(1, 2)", "not of type 'Int'"},
        {"struct S { var x: Int }; var s = S()", "'x'"},
        {"var class = 1", "not the keyword 'class'"},
        {"var x = 0b12", "not a digit"},
        {"var x = \"\\u{D800}\"", "not a Unicode scalar"},
        {"var x = \"open", "string never ends"},
        {"/* open", "comment never ends"},
        {"class A {", "expected '}', but the text ends"},
        {"var x = “a”", "unexpected character U+201C"},
        {"var caf\xE9 = 1", "1:8: error: the text is not UTF-8"},
        {"\xFF\xFEv", "not UTF-8"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        assert_error(rows[i][0], rows[i][1]);
}

Test(swift_source, nesting_past_a_limit_is_refused)
{
    enum { FAR = 50000 };
    const char *nesting = "nesting is deeper than the limit of 256";
    assert_error(g_strconcat("var x: ", repeated("(", FAR), NULL), nesting);
    assert_error(g_strconcat("var x: Int", repeated("?", FAR), NULL), nesting);
    assert_error(g_strconcat("var x: ", repeated("() -> ", FAR), "()", NULL), nesting);
    assert_error(repeated("struct S {", FAR), nesting);
    assert_error(chain("struct S%d { var s: S%d }\n", 256, "struct S%d {}"), nesting);
    assert_error(chain("struct S%2$d { var s: S%1$d }\n", 256, "struct S0 {} // %d"), nesting);
    assert_error(chain("class C%d: C%d {}\n", FAR, "class C%d {}"), "limit of 1024 classes");
    assert_error(chain("class C%d { var c = C%d() }\n", FAR, "class C%d {}"),
                 "limit of 16384 levels");
    assert_error(chain("struct S%1$d { var a, b: S%2$d }\n", 40, "struct S%d { var a: Int }"),
                 "limit of 256 MiB");
    assert_error(g_strconcat("var ", repeated("é", 1025), " = 1", NULL),
                 "limited to 1024 characters");
}

Test(swift_source, nesting_within_the_limits_compiles)
{
    cr_assert_str_empty(compile(chain("struct S%d { var s = S%d() }\n", 255, "struct S%d {}")).err);
    cr_assert_str_empty(compile(chain("class C%d: C%d {}\n", 1023, "class C%d {}")).err);
    cr_assert_str_empty(compile(g_strconcat("var ", repeated("é名", 512), " = 1", NULL)).err);
}
