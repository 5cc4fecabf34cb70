// `objro dump` and `objro stat`: their options.
#include "tools/inspect/contents.h"
#include "tools/inspect/text.h"
#include "tools/support/commands.h"

#include <stdlib.h>

int command_dump(int argc, char **argv)
{
    gboolean raw = false, dot = false, json = false;
    const GOptionEntry options[] = {
        {"raw", 0, 0, G_OPTION_ARG_NONE, &raw, "Show the records field by field", NULL},
        {"dot", 0, 0, G_OPTION_ARG_NONE, &dot, "Write the hierarchy as a Graphviz graph", NULL},
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Write JSON", NULL},
        {0},
    };
    char **operands = command_operands(argc, argv, options, 1, G_MAXINT);
    if (raw + dot + json > 1) command_misused("choose one of --raw, --dot and --json");

    contents_t contents = contents_or_fail(open_or_fail(operands[0]), operands + 1);
    style_for(stdout);
    (raw ? print_raw : dot ? print_dot : json ? print_json : print_declarations)(&contents);
    return EXIT_SUCCESS;
}

int command_stat(int argc, char **argv)
{
    gboolean all = false;
    const GOptionEntry options[] = {
        {"all", 'a', 0, G_OPTION_ARG_NONE, &all, "Name every cost, not ten of each kind", NULL},
        {0},
    };
    char **operands = command_operands(argc, argv, options, 1, 1);

    objro_file_t *file = open_or_fail(operands[0]);
    objro_error_t error;
    if (!objro_file_verify(file, &error)) {
        report_error(&error);
        return EXIT_FAILURE;
    }
    contents_t contents = contents_or_fail(file, NULL);
    style_for(stdout);
    print_stat(&contents, all ? G_MAXUINT : USUAL_NAMES);
    return EXIT_SUCCESS;
}
