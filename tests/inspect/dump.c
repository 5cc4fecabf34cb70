// `objro dump`, in each of its forms.
#include "tests/inspect/samples.h"

#include <signal.h>

#define ODD_NAME "A\"<b>&amp;\\N\b[31m\n\xe2\x80\xae"

TestSuite(dump, .init = sandbox_enter, .fini = sandbox_leave);

static void assert_compiles(const char *source)
{
    write_file("again.m", source);
    MUST_RUN(OBJRO_CC, "-fblocks", "-Werror", "-c", "again.m");
}

Test(dump, decodes_types_into_declarations)
{
    static const char *const expected[] = {
        "struct Point {\n    double x;\n    double y;\n};\n",
        "    struct Node *next;\n    id payload;\n    int weight;\n    unsigned int visited : 1;\n",
        "@protocol Drawable <Named>\n+ (int)layer;\n"
        "- (void)drawOn:(Canvas *)arg1 then:(int (^)(id<Named>, struct Point))arg2;\n"
        "@optional\n- (oneway void)erase:(inout int *)arg1;\n@end\n",
        "@interface Shape : Root <Drawable> { // instance size 169\n",
        "    int grid[2][3]; // offset 56, size 24\n",
        "    float (*row)[4];",
        "    void (*callback)();",
        "    _Complex double phase;",
        "    _Atomic int uses;",
        "    unknown_t tint; // offset 144, size 16\n",
        "    Shape<Named> *parent;",
        "@property (class, readonly) int count;\n",
        "@property (nonatomic, getter=isHidden) _Bool hidden; // in _hidden\n",
        "- (void)blend:(unknown_t)arg1 amount:(float)arg2;\n",
        "- (struct Point)move:(struct Point)arg1 :(SEL)arg2 times:(unsigned long)arg3;\n",
        "- (const char *)name;\n- (void)setHidden:(_Bool)arg1;\n@end\n",
        "@interface Shape (Scaling) <Scalable> // folded into its class\n"
        "@property (readonly, nonatomic) double scale;\n- (double)scale;\n",
        "@interface Circle (Registry) // attached at run time\n+ (void)load;\n",
    };
    BUILD_OBJECT("shapes.o", SHAPES);
    const char *out = MUST_RUN(OBJRO, "dump", "shapes.o");
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
        assert_contains(out, expected[i]);
    assert_compiles(out);
}

Test(dump, patterns_select_each_record_once)
{
    BUILD_OBJECT("shapes.o", SHAPES);
    cr_assert_str_eq(MUST_RUN(OBJRO, "dump", "shapes.o", "C?rc*", "*cle", "Circle", "*[l]able"),
                     MUST_RUN(OBJRO, "dump", "shapes.o", "Circle", "Scalable"));
    cr_assert_str_eq(MUST_RUN(OBJRO, "dump", "shapes.o", "*"), MUST_RUN(OBJRO, "dump", "shapes.o"));
    result_t result = RUN(OBJRO, "dump", "shapes.o", "Circ*", "irc*");
    cr_assert(result.status == 1 && !*result.out);
    assert_contains(result.err, "no class or protocol is named irc*");

    BUILD_OBJECT("swift.o", FIXTURE("swift/main.swift"));
    cr_assert_str_eq(MUST_RUN(OBJRO, "dump", "swift.o", "Pers*", "main.P?rson"),
                     MUST_RUN(OBJRO, "dump", "swift.o", "_TtC4main6Person"));
}

Test(dump, of_each_fixture_and_of_the_runtime_compiles_again)
{
    build_demo_libraries();
    BUILD_OBJECT("names.o", FIXTURE("inspect/names.m"));
    write_file("strings.m",
               "#import <objc/NSObject.h>\n@implementation NSString (Extra) - (void)extra {} @end");
    BUILD_OBJECT("strings.o", "strings.m");
    const char *paths[] = {"strings.o", "libperson.so", "libstudent.so",
                           "party.so",  "names.o",      BUILD_DIR "/.libs/libobjro.so"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++)
        assert_compiles(MUST_RUN(OBJRO, "dump", paths[i]));
}

Test(dump, of_cxx_types_compiles_as_objective_c)
{
    write_file("cxx.mm",
               "template <class T, char C> struct Base { T x; virtual void f(); };"
               "struct Derived : Base<int (*)(), '}'> { int x, restrict; };"
               "@interface A { Derived d; Base<long, '='> *p; } @end @implementation A @end");
    BUILD_OBJECT("cxx.o", "cxx.mm");
    const char *out = MUST_RUN(OBJRO, "dump", "cxx.o");
    assert_contains(out, "    void (*x)();\n    int x_2;\n    int restrict_3;\n};");
    assert_compiles(out);
}

Test(dump, selects_by_name)
{
    BUILD_OBJECT("shapes.o", SHAPES);
    const char *out = MUST_RUN(OBJRO, "dump", "shapes.o", "Circle", "Named", "Circle");
    assert_contains(out, "double _radius;");
    assert_contains(out, "(Registry)");
    assert_contains(out, "@protocol Named\n");
    assert_lacks(out, "grid");
    assert_compiles(out);

    result_t result = RUN(OBJRO, "dump", "shapes.o", "Circle", "Square");
    cr_assert(result.status == 1 && !*result.out);
    assert_contains(result.err, "shapes.o: no class or protocol is named Square");
    cr_assert_eq(RUN(OBJRO, "dump", "--raw", "--dot", "shapes.o").status, 2);
}

Test(dump, prints_swift_classes_as_swift)
{
    BUILD_LIBRARY("swift.so", FIXTURE("swift/main.swift"));
    const char *swift = MUST_RUN(OBJRO, "dump", "swift.so");
    assert_matches(swift, "^\nclass Person {.*\n    var age: Int = 18 // offset 16\n");
    for (const char **name = (const char *[]){"_TtC4main6Person", "main.Person", "Person", NULL};
         *name; name++)
        cr_assert_str_eq(MUST_RUN(OBJRO, "dump", "swift.so", *name), swift);

    BUILD_LIBRARY("mixed.so", FIXTURE("swift/main.swift"), SHAPES);
    const char *mixed = MUST_RUN(OBJRO, "dump", "mixed.so");
    assert_contains(mixed, swift);
    assert_compiles(mixed);
    MUST_RUN(OBJRO, "verify", "mixed.so");
}

Test(dump, stops_at_the_depth_limit)
{
    write_file("deep.m", g_strdup_printf("@interface A { int %sp; } @end @implementation A @end",
                                         g_strnfill(500, '*')));
    BUILD_OBJECT("deep.o", "deep.m");
    assert_matches(MUST_RUN(OBJRO, "dump", "deep.o"), "unknown_t \\*{64}p;");
}

Test(dump, raw_and_dot_show_fields_and_edges)
{
    BUILD_LIBRARY("shapes.so", SHAPES);
    const char *raw = MUST_RUN(OBJRO, "dump", "--raw", "shapes.so", "Shape");
    assert_matches(
        raw, "class_ro_t of class Shape\n.*flags.*\n.*\n\\w{8}  a9000000 +instance_size +169\n");
    assert_matches(raw, "sel +scaleBy:\n.*types +\"v24@0:8d16\"\n.*imp +address 0x");

    const char *dot = MUST_RUN(OBJRO, "dump", "--dot", "shapes.so");
    assert_contains(dot, "\"Circle\" -> \"Shape\";");
    assert_contains(dot, "\"<Drawable>\" -> \"<Named>\"");
    assert_contains(dot, "\"Shape (Scaling)\" -> \"Shape\"");
}

Test(dump, keeps_odd_names_as_text)
{
    BUILD_OBJECT("names.o", FIXTURE("inspect/names.m"));
    cr_assert_str_eq(text_at(named(dump_json("names.o"), "classes", "Café"), "superclass"),
                     ODD_NAME);

    for (const char **form = (const char *[]){"--", "--raw", "--json", "--dot", NULL}; *form;
         form++) {
        const char *out = MUST_RUN(OBJRO, "dump", *form, "names.o");
        assert_contains(out, "Café");
        assert_lacks(out, "\b");
        assert_lacks(out, "\xe2\x80\xae");
    }
    write_file("graph.dot", MUST_RUN(OBJRO, "dump", "--dot", "names.o"));
    const char *drawn = MUST_RUN("dot", "-Tsvg", "graph.dot");
    assert_contains(drawn, ">A&quot;&lt;b&gt;&amp;amp;\\N\\x08[31m\\x0a\\xe2\\x80\\xae</text>");
    assert_contains(drawn, ">&lt;P&lt;/text&gt;&quot;];&gt;</text>");
}

Test(dump, colours_only_a_terminal)
{
    BUILD_OBJECT("shapes.o", SHAPES);
    g_setenv("TOOL", OBJRO, true);
    g_setenv("TERM", "xterm", true);
    g_unsetenv("NO_COLOR");
    assert_lacks(MUST_RUN(OBJRO, "dump", "shapes.o"), "\033");
    assert_contains(MUST_RUN("script", "-qec", "\"$TOOL\" dump shapes.o", "log"),
                    "\033[35m@interface");
    assert_lacks(MUST_RUN("script", "-qec", "NO_COLOR=1 \"$TOOL\" dump shapes.o", "log"), "\033");
}

Test(dump, ends_quietly_on_a_closed_pipe_and_loudly_on_a_full_disk)
{
    BUILD_OBJECT("shapes.o", SHAPES);
    result_t result =
        RUN("bash", "-c", "trap '' PIPE; exec > >(:); wait $!; \"$0\" dump shapes.o; exit", OBJRO);
    cr_assert_eq(result.status, 128 + SIGPIPE);
    cr_assert_str_empty(result.err);

    result = RUN("sh", "-c", "\"$0\" dump --json shapes.o >/dev/full", OBJRO);
    cr_assert_eq(result.status, 1);
    assert_contains(result.err, "No space left");
}
