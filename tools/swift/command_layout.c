// `objro layout`: where each byte of a Swift type goes.
#include "tools/support/commands.h"
#include "tools/support/report.h"
#include "tools/swift/drawing.h"

#include <errno.h>
#include <fts.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    gboolean as_json, as_header, without_objc;
    char *module_name, *type;
    swift_cpu_t cpu;
    GPtrArray *paths; // ends in null
} options_t;

static int compare_entries(const FTSENT **first, const FTSENT **second)
{
    return strcmp((*first)->fts_name, (*second)->fts_name);
}

// Hidden folders, such as .build, hold other modules' sources.
static void add_folder(GPtrArray *paths, char *folder)
{
    unsigned count = paths->len;
    FTS *walk = fts_open((char *[]){folder, NULL}, FTS_LOGICAL, compare_entries);
    if (!walk) fail("cannot read %s: %s", folder, g_strerror(errno));
    for (FTSENT *entry; (entry = fts_read(walk));) {
        if (entry->fts_level > FTS_ROOTLEVEL && entry->fts_name[0] == '.')
            fts_set(walk, entry, FTS_SKIP);
        else if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR)
            fail("cannot read %s: %s", entry->fts_path, g_strerror(entry->fts_errno));
        else if (entry->fts_info != FTS_D && entry->fts_info != FTS_DP &&
                 g_str_has_suffix(entry->fts_name, ".swift"))
            g_ptr_array_add(paths, g_strdup(entry->fts_path));
    }
    fts_close(walk);
    if (paths->len == count) fail("%s: holds no .swift file", folder);
}

static void read_operands(options_t *options, char **operands)
{
    options->paths = g_ptr_array_new();
    for (char **operand = operands; *operand; operand++) {
        if (g_file_test(*operand, G_FILE_TEST_IS_DIR))
            add_folder(options->paths, *operand);
        else if (operand > operands && !operand[1] && !g_str_has_suffix(*operand, ".swift"))
            options->type = *operand;
        else
            g_ptr_array_add(options->paths, *operand);
    }
    g_ptr_array_add(options->paths, NULL);
}

static swift_cpu_t cpu_named(const char *name)
{
    if (!name) return SWIFT_CPU_NATIVE;
    if (g_str_equal(name, "x86_64")) return SWIFT_CPU_X86_64;
    if (g_str_equal(name, "aarch64")) return SWIFT_CPU_AARCH64;
    command_misused("--cpu takes x86_64 or aarch64, not '%s'", name);
}

static void print_layouts(void *argument)
{
    const options_t *options = argument;
    // A header declares symbols, so it is only for a module that compiles.
    module_t *module = options->as_header ? swift_module_new(options->module_name, options->cpu)
                                          : swift_survey_new(options->module_name, options->cpu,
                                                             !options->without_objc);
    swift_module_read(module, (char **)options->paths->pdata);
    if (options->as_header)
        fputs(swift_module_header(module)->str, stdout);
    else if (options->type)
        print_layout(swift_module_type(module, options->type), options->as_json);
    else
        print_module_layout(module, options->as_json);
    if (options->as_json) putchar('\n');
}

int command_layout(int argc, char **argv)
{
    static options_t options;
    static char *cpu;
    const GOptionEntry entries[] = {{"json", 0, 0, G_OPTION_ARG_NONE, &options.as_json,
                                     "Print sizes and offsets as JSON", NULL},
                                    {"header", 0, 0, G_OPTION_ARG_NONE, &options.as_header,
                                     "Print a C header for the types", NULL},
                                    {"module-name", 0, 0, G_OPTION_ARG_FILENAME,
                                     &options.module_name, "Name the module (main)", "NAME"},
                                    {"cpu", 0, 0, G_OPTION_ARG_FILENAME, &cpu,
                                     "Lay out for x86_64 or aarch64 (this machine's)", "CPU"},
                                    {"no-objc-interop", 0, 0, G_OPTION_ARG_NONE,
                                     &options.without_objc,
                                     "Lay out as swiftc for Linux does by default", NULL},
                                    {0}};
    read_operands(&options, command_operands(argc, argv, entries, 1, G_MAXINT));
    options.cpu = cpu_named(cpu);
    if (options.as_header && (options.as_json || options.type || options.without_objc))
        command_misused("--header takes only files");
    swift_run_or_exit(print_layouts, &options);
    return EXIT_SUCCESS;
}
