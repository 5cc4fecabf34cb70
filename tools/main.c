// `objro`: the table of commands, and their help.
#include "tools/support/commands.h"
#include "tools/support/report.h"

#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *operands, *summary, *example;
} command_t;

static const command_t commands[] = {
    {"pack", command_pack, "FILE.o... -o OUT.o",
     "Compile the classes of object files into a read-only section",
     "objro pack person.o main.o -o packed.o"},
    {"dump", command_dump, "FILE [PATTERN...]",
     "Print a file's classes, protocols and categories as declarations",
     "objro dump libperson.so 'Per*'"},
    {"verify", command_verify, "FILE...", "Check files, alone and as one process would load them",
     "objro verify program libperson.so"},
    {"stat", command_stat, "FILE", "Show where a file's bytes go and what loading it will cost",
     "objro stat libperson.so"},
    {"run", command_run, "[--] PROGRAM [ARGUMENT...]",
     "Run a program, then report what its classes cost it", "objro run --svg map.svg -- ./program"},
    {"layout", command_layout, "FILE.swift|FOLDER... [TYPE]", "Draw the bytes of Swift types",
     "objro layout main.swift Person"},
    {"demangle", command_demangle, "[NAME...]",
     "Print Swift symbols as declarations, or filter standard input",
     "nm program | objro demangle"},
    {"rebuild", command_rebuild, "PACKAGE...",
     "Build Debian's Objective-C packages again, on objro",
     "objro rebuild --install libgnustep-base-dev"},
    {0},
};

static const command_t *running;

void command_misused(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report("%s", g_strdup_vprintf(format, arguments));
    va_end(arguments);
    fprintf(stderr, "Usage: objro %s [OPTION...] %s\nSee 'objro %s --help'.\n", running->name,
            running->operands, running->name);
    exit(EXIT_USAGE);
}

char **command_operands(int argc, char **argv, const GOptionEntry *entries, int least, int most)
{
    static char *none[] = {NULL};
    char **operands = none;
    const GOptionEntry rest[] = {{.long_name = G_OPTION_REMAINING,
                                  .arg = G_OPTION_ARG_FILENAME_ARRAY,
                                  .arg_data = &operands},
                                 {0}};
    g_autofree char *name = g_strconcat("objro ", running->name, NULL);
    g_autofree char *example = g_strdup_printf("Example:\n  %s\n", running->example);
    g_set_prgname(name);

    g_autoptr(GOptionContext) context = g_option_context_new(running->operands);
    g_option_context_set_summary(context, running->summary);
    g_option_context_set_description(context, example);
    g_option_context_add_main_entries(context, rest, NULL);
    if (entries) g_option_context_add_main_entries(context, entries, NULL);
    // Options after a program's name are that program's.
    g_option_context_set_strict_posix(context, running->run == command_run);
    GError *error = NULL;
    if (!g_option_context_parse(context, &argc, &argv, &error))
        command_misused("%s", error->message);

    int count = (int)g_strv_length(operands);
    if (count < least) command_misused("too few arguments");
    if (count > most) command_misused("unexpected argument '%s'", operands[most]);
    return operands;
}

static void print_help(FILE *out)
{
    fputs("Usage: objro COMMAND [ARGUMENT...]\n\n"
          "Packs and inspects Objective-C classes. To compile a program, use objro-cc.\n\n"
          "Commands:\n",
          out);
    for (const command_t *command = commands; command->name; command++)
        fprintf(out, "  %-10s%s\n", command->name, command->summary);
    fputs("\nExamples:\n", out);
    for (const command_t *command = commands; command->name; command++)
        fprintf(out, "  %s\n", command->example);
    fputs("\n'objro COMMAND --help' describes one command; 'objro --version' gives the version.\n",
          out);
}

static int dispatch(int argc, char **argv)
{
    const char *name = argv[0];
    // A closed pipe ends the program quietly, even under a parent that ignores the signal. But the
    // program that `run` starts inherits what it would have without us.
    if (!g_str_equal(name, "run")) signal(SIGPIPE, SIG_DFL);
    if (g_str_equal(name, "--help") || g_str_equal(name, "-h") || g_str_equal(name, "help")) {
        if (argc > 1 && argv[1][0] != '-') return dispatch(2, (char *[]){argv[1], "--help", NULL});
        print_help(stdout);
        return EXIT_SUCCESS;
    }
    if (g_str_equal(name, "--version")) {
        puts("objro " PACKAGE_VERSION);
        return EXIT_SUCCESS;
    }
    for (running = commands; running->name; running++)
        if (g_str_equal(name, running->name)) return running->run(argc, argv);
    report("unknown command '%s'; see 'objro --help'", name);
    return EXIT_USAGE;
}

int main(int argc, char **argv)
{
    setlocale(LC_CTYPE, "");
    if (argc < 2) {
        print_help(stderr);
        return EXIT_USAGE;
    }
    int status = dispatch(argc - 1, argv + 1);
    if (fflush(stdout) != 0 || ferror(stdout))
        fail("cannot write to standard output: %s", g_strerror(errno));
    return status;
}
