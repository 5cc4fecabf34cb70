// Finds the Swift sources on a command line, and translates them.
#include "tools/swift/driver.h"

#include "tools/support/home.h"
#include "tools/support/input.h"
#include "tools/support/output.h"
#include "tools/support/process.h"
#include "tools/support/report.h"
#include "tools/support/words.h"
#include "tools/swift/module.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#define SUFFIX ".swift"

typedef struct {
    swift_cpu_t cpu;
    const char *module_name, *header, *scratch;
    GPtrArray *sources, *assemblies; // paths
} translation_t;

static bool is_source(const char *word)
{
    return word[0] != '-' && g_str_has_suffix(word, SUFFIX);
}

// Each has a folder to itself and its source's name, after which `clang -c` names the object.
static char *assembly_path(translation_t *translation, const char *source)
{
    if (!translation->scratch) translation->scratch = fork_with_scratch(NULL);
    g_autofree char *folder =
        g_strdup_printf("%s/%u", translation->scratch, translation->sources->len);
    if (mkdir(folder, S_IRWXU) != 0) fail("cannot make %s: %s", folder, g_strerror(errno));
    g_autofree char *name = g_path_get_basename(source);
    return g_strdup_printf("%s/%.*s.s", folder, (int)(strlen(name) - strlen(SUFFIX)), name);
}

static void translate(void *argument)
{
    const translation_t *translation = argument;
    module_t *module =
        swift_module_read(swift_module_new(translation->module_name, translation->cpu),
                          (char **)translation->sources->pdata);
    for (unsigned i = 0; i < translation->assemblies->len; i++) {
        const GString *text = swift_module_assembly(module, i);
        write_output(translation->assemblies->pdata[i], text->str, text->len);
    }
    if (!translation->header) return;
    const GString *header = swift_module_header(module);
    write_output(translation->header, header->str, header->len);
}

static void refuse_to_replace(const char *output, const char *input)
{
    if (output && is_same_file(output, input)) fail("%s: is both an input and the output", input);
}

static char **replace_sources(translation_t *translation, char **word)
{
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    const char *language = NULL; // that -x has put in force
    // Flags for the compiler mean nothing to the assembler.
    ADD(command, "-Qunused-arguments");
    for (; *word; word++) {
        if (IS_ONE_OF(*word, "-module-name", "-emit-objc-header-path")) {
            if (!word[1]) fail("%s needs a value", *word);
            *(word[0][1] == 'm' ? &translation->module_name : &translation->header) = word[1];
            word++;
        } else if (word[1] && IS_ONE_OF(*word, "-o", "-x", "-I", "-L", "-MT", "-MQ", "-Xlinker")) {
            if (g_str_equal(*word, "-x")) language = word[1];
            ADD(command, word[0], word[1]);
            word++;
        } else if (is_source(*word)) {
            char *assembly = assembly_path(translation, *word);
            g_ptr_array_add(translation->sources, *word);
            g_ptr_array_add(translation->assemblies, assembly);
            if (language) ADD(command, "-x", "assembler");
            ADD(command, assembly);
            if (language) ADD(command, "-x", language);
        } else {
            if (g_str_equal(*word, "-S")) fail("-S does not apply to Swift sources; use -c");
            if (AFTER(*word, "-x")) language = AFTER(*word, "-x");
            ADD(command, *word);
        }
    }
    return g_strv_builder_end(command);
}

char **translate_swift_sources(char **arguments, const char *target, bool preprocess_only)
{
    char **words = expand_response_files(arguments), **first = words;
    while (*first && !is_source(*first))
        first++;
    if (!*first) return arguments;

    static translation_t translation;
    translation.cpu = !target                             ? SWIFT_CPU_NATIVE
                      : AFTER(target, "aarch64", "arm64") ? SWIFT_CPU_AARCH64
                                                          : SWIFT_CPU_X86_64;
    translation.sources = g_ptr_array_new();
    translation.assemblies = g_ptr_array_new();
    char **command = replace_sources(&translation, words);
    if (!translation.sources->len) return arguments;
    if (preprocess_only) fail("Swift sources cannot be preprocessed");
    for (char **word = words; *word; word++)
        if (*word != translation.header) refuse_to_replace(translation.header, *word);

    g_ptr_array_add(translation.sources, NULL);
    swift_run_or_exit(translate, &translation);
    // The user's response files may hold more than a command line can.
    char *response = g_build_filename(translation.scratch, "arguments", NULL);
    g_autofree char *text = quote_for_response_file(command);
    write_output(response, text, strlen(text));
    static char *only[2];
    only[0] = g_strconcat("@", response, NULL);
    return only;
}

void compile_swift_inputs(char **paths, const char *output)
{
    g_autoptr(GStrvBuilder) command = NULL;
    char **kept = paths;
    for (char **path = paths; *path; path++) {
        if (!is_source(*path)) {
            *kept++ = *path;
            continue;
        }
        refuse_to_replace(output, *path);
        char *source = *path;
        if (!command) {
            g_autofree char *driver = g_build_filename(find_home().programs, "objro-cc", NULL);
            g_autofree char *scratch = fork_with_scratch(NULL);
            *kept = g_build_filename(scratch, "swift.o", NULL);
            ADD(command = g_strv_builder_new(), driver, "-r", "-nostdlib", "-o", *kept++);
        }
        ADD(command, source);
    }
    *kept = NULL;
    if (!command) return;
    g_auto(GStrv) words = g_strv_builder_end(command);
    run_or_exit(words);
}
