// Builds and runs every self-checking program (see fixtures/check.h), at -O0 and -O2. Those in
// fixtures/behaviour need only objro, and those in fixtures/foundation GNUstep's Base. Comment
// lines in a program say what else it needs, with paths from its own folder:
//
//     // flags: -fobjc-arc parts/other.m     more arguments for its own command
//     // library: parts/base.m [ARGUMENT…]   built as libbase.so, and linked
//     // plugin: parts/extra.m [ARGUMENT…]   built as extra.so, for dlopen("./extra.so")
//     // without Foundation                  only its libraries and plug-ins are built for Base
//
// A library or plug-in is linked to the libraries named above it, and the program to all of them.
// docs/testing.md lists the OBJRO_TEST_ variables that are read here.
#include "tests/support/foundation.h"
#include "tests/support/sandbox.h"
#include "tests/support/selection.h"

#include <criterion/parameterized.h>
#include <stdio.h>

// Criterion copies this to the test's process, so it can hold no pointers.
typedef struct {
    char file[64], level[4];
} program_t;

static const char *folder; // of the program that this test builds

// Adds each word; one that names a file beside the programs becomes its full path.
static void add_words(GStrvBuilder *command, const char *words)
{
    g_auto(GStrv) list = NULL;
    if (!words || !g_shell_parse_argv(words, NULL, &list, NULL)) return;
    for (char **word = list; *word; word++) {
        g_autofree char *path = g_build_filename(folder, *word, NULL);
        g_strv_builder_add(command, g_file_test(path, G_FILE_TEST_IS_REGULAR) ? path : *word);
    }
}

// `kind` is -shared for a library or plug-in, and -rdynamic for the program.
static void build_image(const program_t *program, const char *words, const char *libraries,
                        const char *output, const char *kind, const foundation_t *base)
{
    GStrvBuilder *command = g_strv_builder_new();
    g_strv_builder_add_many(command, strstr(words, ".mm") ? OBJRO_CXX : OBJRO_CC, program->level,
                            "-g", "-Wall", "-Werror", "-pthread", "-I" FIXTURE(""), kind, "-o",
                            output, "-Wl,-rpath,$ORIGIN", NULL);
    if (base) g_strv_builder_addv(command, (const char **)base->compile_flags);
    add_words(command, words);
    add_words(command, libraries);
    add_words(command, g_getenv("OBJRO_TEST_FLAGS"));
    if (base) g_strv_builder_addv(command, (const char **)base->link_flags);
    must_run_argv((const char **)g_strv_builder_end(command));
}

// "base", for "parts/base.m -DX".
static char *stem(const char *words)
{
    char *name = g_path_get_basename(g_strndup(words, strcspn(words, " ")));
    return g_strdelimit(name, ".", '\0');
}

// The rest of the line; null if it does not start with the prefix.
static const char *after(const char *line, const char *prefix)
{
    return g_str_has_prefix(line, prefix) ? line + strlen(prefix) : NULL;
}

static void free_programs(struct criterion_test_params *programs)
{
    cr_free(programs->params);
}

static struct criterion_test_params list_programs(const char *path)
{
    const char *only = selected_program();
    g_autoptr(GDir) files = g_dir_open(path, 0, NULL);
    size_t file_count = 0;
    while (g_dir_read_name(files))
        file_count++;
    g_dir_rewind(files);

    bool is_quick = lists_cases() || g_getenv("OBJRO_TEST_QUICK");
    program_t *programs = cr_calloc(2 * file_count, sizeof *programs);
    size_t count = 0;
    for (const char *file; (file = g_dir_read_name(files));) {
        if (!strchr(file, '.') || (only && strcmp(file, only) != 0)) continue;
        for (int level = is_quick ? 2 : 0; level <= 2; level += 2, count++) {
            g_strlcpy(programs[count].file, file, sizeof programs->file);
            g_snprintf(programs[count].level, sizeof programs->level, "-O%d", level);
        }
    }
    return cr_make_param_array(program_t, programs, count, free_programs);
}

// Builds the program and what its comments ask for. Returns its path.
static char *build_program(const program_t *program, const foundation_t *base)
{
    GString *words = g_string_new(program->file), *libraries = g_string_new("");
    char **lines = g_strsplit(read_file(g_build_filename(folder, program->file, NULL)), "\n", 0);
    bool is_plain = g_strv_contains((const char **)lines, "// without Foundation");
    for (const char *rest; *lines; lines++) {
        if ((rest = after(*lines, "// flags: "))) {
            g_string_append_printf(words, " %s", rest);
        } else if ((rest = after(*lines, "// plugin: "))) {
            build_image(program, rest, libraries->str, g_strconcat(stem(rest), ".so", NULL),
                        "-shared", base);
        } else if ((rest = after(*lines, "// library: "))) {
            char *output = g_strconcat("lib", stem(rest), ".so", NULL);
            build_image(program, rest, libraries->str, output, "-shared", base);
            g_string_append_printf(libraries, " -L. -l%s", stem(rest));
        }
    }
    char *output = g_strconcat("./", stem(program->file), program->level, NULL);
    build_image(program, words->str, libraries->str, output, "-rdynamic", is_plain ? NULL : base);
    return output;
}

static void check_program(const program_t *program, const foundation_t *base)
{
    char *output = build_program(program, base);
    const char *library = g_getenv("OBJRO_TEST_LIBRARY");
    if (library) cr_assert(strstr(MUST_RUN("ldd", output), library), "%s is not loaded", library);

    GStrvBuilder *command = g_strv_builder_new();
    add_words(command, g_getenv("OBJRO_TEST_RUNNER"));
    g_strv_builder_add(command, output);
    const char *name = selected_case();
    if (name && !lists_cases()) g_strv_builder_add(command, "--fork");
    if (name) g_strv_builder_add(command, name);
    const char *printed = must_run_argv((const char **)g_strv_builder_end(command));
    if (lists_cases()) {
        fputs(printed, stdout);
        cr_skip_test("its cases were only listed");
    }
}

TestSuite(behaviour, .init = sandbox_enter, .fini = sandbox_leave);

ParameterizedTestParameters(behaviour, every_case_holds)
{
    return list_programs(BEHAVIOUR_FOLDER);
}

ParameterizedTest(program_t *program, behaviour, every_case_holds)
{
    folder = BEHAVIOUR_FOLDER;
    check_program(program, NULL);
}

TestSuite(foundation, .init = sandbox_enter, .fini = sandbox_leave);

ParameterizedTestParameters(foundation, every_case_holds)
{
    return list_programs(FOUNDATION_FOLDER);
}

ParameterizedTest(program_t *program, foundation, every_case_holds)
{
    folder = FOUNDATION_FOLDER;
    foundation_t base = need_foundation();
    check_program(program, &base);
}
