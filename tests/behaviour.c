// Builds and runs every self-checking program (see fixtures/check.h) in fixtures/behaviour, at -O0
// and -O2. Comment lines in a program say what else it needs, with paths from its own folder:
//
//     // flags: -fobjc-arc parts/other.m     more arguments for its own command
//     // library: parts/base.m [ARGUMENT…]   built as libbase.so, and linked
//     // plugin: parts/extra.m [ARGUMENT…]   built as extra.so, for dlopen("./extra.so")
//
// Each is linked to the libraries above it. OBJRO_TEST_FLAGS adds compiler flags, OBJRO_TEST_RUNNER
// runs the programs through an emulator or checker, and OBJRO_TEST_ONLY names one program.
#include "tests/support/sandbox.h"

#include <criterion/parameterized.h>

#define FOLDER FIXTURE("behaviour")

typedef struct {
    char file[64], level[4];
} program_t;

// Adds each word; one that names a file beside the programs becomes its full path.
static void add_words(GStrvBuilder *command, const char *words)
{
    g_auto(GStrv) list = NULL;
    if (!words || !g_shell_parse_argv(words, NULL, &list, NULL)) return;
    for (char **word = list; *word; word++) {
        g_autofree char *path = g_build_filename(FOLDER, *word, NULL);
        g_strv_builder_add(command, g_file_test(path, G_FILE_TEST_IS_REGULAR) ? path : *word);
    }
}

static void build(const program_t *program, const char *words, const char *libraries,
                  const char *output, const char *kind)
{
    GStrvBuilder *command = g_strv_builder_new();
    g_strv_builder_add_many(command, strstr(words, ".mm") ? OBJRO_CXX : OBJRO_CC, program->level,
                            "-g", "-Wall", "-Werror", "-pthread", "-I" FIXTURE(""), kind, "-o",
                            output, "-Wl,-rpath,$ORIGIN", NULL);
    add_words(command, words);
    add_words(command, libraries);
    add_words(command, g_getenv("OBJRO_TEST_FLAGS"));
    must_run_argv((const char **)g_strv_builder_end(command));
}

static char *stem(const char *words)
{
    char *name = g_path_get_basename(g_strndup(words, strcspn(words, " ")));
    return g_strdelimit(name, ".", '\0');
}

static const char *after(const char *line, const char *prefix)
{
    return g_str_has_prefix(line, prefix) ? line + strlen(prefix) : NULL;
}

static void free_programs(struct criterion_test_params *programs)
{
    cr_free(programs->params);
}

TestSuite(behaviour, .init = sandbox_enter, .fini = sandbox_leave);

ParameterizedTestParameters(behaviour, every_case_holds)
{
    const char *only = g_getenv("OBJRO_TEST_ONLY");
    g_autoptr(GDir) folder = g_dir_open(FOLDER, 0, NULL);
    enum { MOST = 256 };
    program_t *programs = cr_calloc(MOST, sizeof *programs);
    size_t count = 0;
    for (const char *file; (file = g_dir_read_name(folder));) {
        if (!strchr(file, '.') || (only && strcmp(file, only) != 0)) continue;
        g_assert(count < MOST);
        for (int level = 0; level <= 2; level += 2, count++) {
            g_strlcpy(programs[count].file, file, sizeof programs->file);
            g_snprintf(programs[count].level, sizeof programs->level, "-O%d", level);
        }
    }
    return cr_make_param_array(program_t, programs, count, free_programs);
}

ParameterizedTest(program_t *program, behaviour, every_case_holds)
{
    GString *words = g_string_new(program->file), *libraries = g_string_new("");
    char **lines = g_strsplit(read_file(g_build_filename(FOLDER, program->file, NULL)), "\n", 0);
    for (const char *rest; *lines; lines++) {
        if ((rest = after(*lines, "// flags: "))) {
            g_string_append_printf(words, " %s", rest);
        } else if ((rest = after(*lines, "// plugin: "))) {
            build(program, rest, libraries->str, g_strconcat(stem(rest), ".so", NULL), "-shared");
        } else if ((rest = after(*lines, "// library: "))) {
            char *output = g_strconcat("lib", stem(rest), ".so", NULL);
            build(program, rest, libraries->str, output, "-shared");
            g_string_append_printf(libraries, " -L. -l%s", stem(rest));
        }
    }
    char *output = g_strconcat("./", stem(program->file), program->level, NULL);
    build(program, words->str, libraries->str, output, "-rdynamic");
    const char *library = g_getenv("OBJRO_TEST_LIBRARY");
    if (library) cr_assert(strstr(MUST_RUN("ldd", output), library), "%s is not loaded", library);

    GStrvBuilder *command = g_strv_builder_new();
    add_words(command, g_getenv("OBJRO_TEST_RUNNER"));
    g_strv_builder_add(command, output);
    must_run_argv((const char **)g_strv_builder_end(command));
}
