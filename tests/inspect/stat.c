// `objro stat`.
#include "tests/inspect/samples.h"

TestSuite(stat, .init = sandbox_enter, .fini = sandbox_leave);

static char *count_lines(const char *text, const char *part)
{
    return g_strdup_printf("%u", g_strv_length(g_strsplit(text, part, 0)) - 1);
}

Test(stat, counts_bytes_and_names_the_work_at_load)
{
    BUILD_LIBRARY("shapes.so", SHAPES, FIXTURE("inspect/names.m"), "-s");
    const char *out = MUST_RUN(OBJRO, "stat", "--all", "shapes.so");
    assert_contains(out, "shapes.so: shared library for ");
    assert_matches(out, "\n  classes +5 ");
    assert_matches(out, "\n  ivars +15 +360 ");
    assert_matches(
        out, "\\+load methods +2\n +\\+\\[Circle load\\]\n +\\+\\[Circle\\(Registry\\) load\\]\n");
    assert_matches(out, "attach at run time +2\n +Circle\\(Registry\\)\n +NSObject\\(Extra\\)\n");
    assert_matches(out, "expressions +1\n +Scalable\n");
    assert_matches(out, "string literals +1\n +@\"good\\\\x1bday\"\n");
    assert_contains(out, "      OBJC_CLASS_$_NSObject\n");

    char *relocations = count_lines(MUST_RUN("readelf", "-rW", "shapes.so"), " R_");
    char *line = g_strconcat("dynamic relocations +", relocations, "\n", NULL);
    assert_matches(out, line);
}

Test(stat, finds_literals_under_packed_relocations_and_under_none)
{
    write_file("main.c", "int main(void) { return 0; }");
    for (const char **flag = (const char *[]){"-Wl,-z,pack-relative-relocs", "-no-pie", NULL};
         *flag; flag++) {
        MUST_RUN(OBJRO_CC, *flag, "main.c", FIXTURE("inspect/names.m"), "-o", "program");
        assert_matches(MUST_RUN(OBJRO, "stat", "program"),
                       "(?s)^program: program.*literals +1\n +@\"good");
    }
}
