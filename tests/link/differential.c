// Random links, each made as Objective-C with objro-cc and as its C twin with clang. They agree on
// success, on the definitions that win, on the order of constructors and on the files written.
//
// OBJRO_TEST_SEED picks other links, and OBJRO_TEST_LINKS says how many each linker makes.
#include "tests/link/twins.h"
#include "tests/toolchain/support.h"

#include <criterion/parameterized.h>
#include <stdlib.h>

TestSuite(differential, .init = toolchain_enter, .fini = sandbox_leave);

typedef struct {
    char name[8];
} linker_t;

ParameterizedTestParameters(differential, objective_c_links_as_c_does)
{
    static linker_t linkers[] = {{"bfd"}, {"gold"}, {"lld"}, {"mold"}};
    return cr_make_param_array(linker_t, linkers, G_N_ELEMENTS(linkers));
}

static int setting(const char *name, int usual)
{
    const char *text = g_getenv(name);
    return text ? (int)strtol(text, NULL, 10) : usual;
}

static void compile_twins(GRand *dice)
{
    shell("mkdir objc c");
    for (int i = 0; i < UNIT_COUNT; i++) {
        g_autofree char *path = g_strdup_printf("u%d.c", i), *text = random_unit(dice, i);
        write_file(path, text);
    }
    write_file("main.c", "int main(void) { return 0; }");
    shell("seq 0 7 | sed 's/.*/__attribute__((weak)) int v& = -1;/' >fallback.c\n"
          "cd c && '" CLANG "' -fPIC -fdata-sections -c ../u*.c ../main.c ../fallback.c\n"
          "cd ../objc && cp ../c/*.o . && objro-cc -c -x objective-c ../u*.c");
}

// Returns all that the twins must agree on.
static char *link_and_describe(const char *folder, const char *driver, const line_t *line)
{
    return shell(
        "rm -rf %s/work && mkdir %s/work && cd %s/work && cp ../*.o .\n%s"
        "if %s %s -o out 2>../errors; then\n"
        "    %s\n"
        "    nm -D --defined-only out | grep -oE ' (v[0-9]|OBJC_CLASS_._K[0-9]+)(@.*)?$' | sort\n"
        "    test ! -e needs || tr -s ' \\\\:' '\\n' <needs | grep -v '^/' | sort -u\n"
        "    grep -sF \"$TMPDIR\" map || true\n"
        "else echo failed; fi\n"
        "find . | sort",
        folder, folder, folder, line->setup->str, driver, line->arguments->str,
        line->is_shared ? "env LD_PRELOAD=./out true" : "./out");
}

ParameterizedTest(linker_t *linker, differential, objective_c_links_as_c_does)
{
    int seed = setting("OBJRO_TEST_SEED", 1), count = setting("OBJRO_TEST_LINKS", 12), linked = 0;
    g_autoptr(GRand) dice = g_rand_new_with_seed(seed + g_str_hash(linker->name));
    compile_twins(dice);
    for (int i = 0; i < count; i++) {
        line_t line = random_line(dice, linker->name);
        const char *expected = link_and_describe("c", "'" CLANG "'", &line);
        const char *actual = link_and_describe("objc", "objro-cc", &line);
        cr_assert(g_str_equal(actual, expected),
                  "seed %d, link %d\n%s%s\nas C:\n%s%s\nas Objective-C:\n%s%s", seed, i,
                  line.setup->str, line.arguments->str, expected, read_file("c/errors"), actual,
                  read_file("objc/errors"));
        if (strstr(expected, "failed\n")) continue;
        if (linked++ % 4 == 0)
            shell("cd objc/work && objro verify out && mv out first\n"
                  "objro-cc %s -o out 2>../errors && cmp first out",
                  line.arguments->str);
    }
    cr_assert_geq(linked, count / 4, "too few of the links succeed to show anything");
    assert_no_litter();
}
