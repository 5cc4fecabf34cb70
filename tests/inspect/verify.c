// `objro verify`, across files. tests/loader/damage.c has what it finds within one.
#include "tests/inspect/samples.h"

// Found by a birthday search.
#define COLLIDING_FIRST "ppaoaghpefcloljc"
#define COLLIDING_SECOND "blcnpolnlbjooogi"

TestSuite(verify, .init = sandbox_enter, .fini = sandbox_leave);

static void assert_clash(const char *first, const char *second, const char *message)
{
    MUST_RUN(OBJRO, "verify", first);
    MUST_RUN(OBJRO, "verify", second);
    result_t result = RUN(OBJRO, "verify", first, second);
    cr_assert_eq(result.status, 1);
    assert_matches(result.err, message);
}

Test(verify, passes_sound_files_and_names_each_bad_one)
{
    build_demo_libraries();
    cr_assert_str_eq(MUST_RUN(OBJRO, "verify", "libperson.so", "party.so", "./libperson.so"),
                     "libperson.so: ok, 1 class\nparty.so: ok, 0 classes\n");
    cr_assert_str_empty(
        MUST_RUN(OBJRO, "verify", "-q", BUILD_DIR "/.libs/libobjro.so", "libstudent.so"));

    result_t result = RUN(OBJRO, "verify", "missing", "libperson.so", OBJRO);
    cr_assert_eq(result.status, 1);
    assert_matches(result.err, "missing: No such file.*\n.*ordinary ELF");
}

Test(verify, finds_a_class_that_two_files_define)
{
    BUILD_OBJECT("a.o", FIXTURE("demo/person.m"));
    MUST_RUN("cp", "a.o", "b.o");
    assert_clash("a.o", "b.o", "b.o: duplicate class Person, also defined in a.o");
}

Test(verify, finds_a_superclass_chain_that_closes_across_files)
{
    write_file("a.m", "@interface B @end @interface A : B @end @implementation A @end");
    write_file("b.m", "@interface A @end @interface B : A @end @implementation B @end");
    BUILD_OBJECT("a.o", "a.m");
    BUILD_OBJECT("b.o", "b.m");
    assert_clash("a.o", "b.o", "superclass chain of [AB] forms a cycle");
}

Test(verify, finds_selectors_with_one_hash)
{
    write_file("a.m", "SEL a(void) { return @selector(" COLLIDING_FIRST "); }");
    write_file("b.m", "SEL b(void) { return @selector(" COLLIDING_SECOND "); }");
    BUILD_OBJECT("a.o", "a.m");
    BUILD_OBJECT("b.o", "b.m");
    assert_clash("a.o", "b.o", "b.o: selector collision: " COLLIDING_SECOND ".*" COLLIDING_FIRST);
}
