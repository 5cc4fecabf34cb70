// objro-ld: the linker that objro-cc gives clang. It packs the link's Objective-C, adds the
// runtime, and runs the real linker.
#include "tools/ld/link.h"
#include "tools/support/home.h"
#include "tools/support/output.h"
#include "tools/support/process.h"
#include "tools/support/report.h"
#include "tools/support/words.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static char *find_linker(const char *scratch)
{
    g_autofree char *answer = g_build_filename(scratch, LINK_LINKER_FILE, NULL);
    return g_strdelimit(read_run_ahead(answer), "\n", '\0');
}

// The linker's list names scratch files, and not the objects that were packed.
static void write_dependencies(const link_t *link, const char *staged, const char *output)
{
    g_autofree char *listed = NULL;
    if (!g_file_get_contents(link->dependency_file, &listed, NULL, NULL)) return;
    g_autoptr(GString) text = g_string_new("");
    g_autofree char *folder = g_path_get_dirname(staged);
    g_autofree char *staging = g_path_get_basename(folder),
                    *scratch = g_path_get_basename(link->scratch);
    g_autoptr(GString) target = g_string_new(output);
    g_string_replace(target, " ", "\\ ", 0);
    g_string_append_printf(text, "%s: \\\n", target->str);
    EACH_ITEM (node, link) {
        const file_t *file = ((item_t *)node->data)->file;
        if (!file || file->is_taken || !(file->traits & NEEDS_PACKING)) continue;
        g_autoptr(GString) name = g_string_new(file->name);
        g_string_replace(name, " ", "\\ ", 0);
        g_string_append_printf(text, " %s \\\n", name->str);
    }
    g_auto(GStrv) lines = g_strsplit(listed, "\n", 0);
    for (char **line = lines; *line; line++)
        if (!strstr(*line, staging) && !strstr(*line, scratch))
            g_string_append_printf(text, "%s\n", *line);
    write_output(link->dependency_file, text->str, text->len);
}

// A linker writes in place, so it works beside the output, which is replaced when all is well.
static void run_linker(link_t *link)
{
    const char *output = link->output->value;
    struct stat status;
    if (stat(output, &status) == 0 && !S_ISREG(status.st_mode)) become(linker_command(link));

    g_autofree char *folder = g_path_get_dirname(output), *name = g_path_get_basename(output);
    g_autofree char *staging = fork_with_scratch(folder);
    const char *staged = link->output->value = g_build_filename(staging, name, NULL);
    g_auto(GStrv) command = linker_command(link);
    run_or_exit(command);
    // A linker that was only asked a question makes no file.
    if (rename(staged, output) != 0 && errno != ENOENT)
        fail("cannot write %s: %s", output, g_strerror(errno));
    if (link->dependency_file) write_dependencies(link, staged, output);
}

int main(G_GNUC_UNUSED int argc, char **argv)
{
    const char *clang = g_getenv(LINK_CLANG_VARIABLE), *linker = g_getenv(LINK_LINKER_VARIABLE);
    if (!clang || !linker) fail("this program is a part of objro-cc; link with that instead");
    end_with_parent(); // clang passes no signal on
    static link_t link;
    link.clang = split_response_file(clang);
    link.keeps_objc_members = g_strcmp0(g_getenv(LINK_OBJC_VARIABLE), "1") == 0;
    link.scratch = g_get_tmp_dir(); // objro-cc's own, which it removes
    link.linker = *linker ? linker : find_linker(link.scratch);
    read_line(&link, argv + 1);

    // A relocatable link leaves packing to the final one, which sees all of the classes.
    if (!link.is_relocatable) add_libraries(&link);
    if (!link.output || !(link.traits & (NEEDS_PACKING | IS_PACKED))) become(linker_command(&link));
    take_members(&link);
    if (!link.is_relocatable) pack_objects(&link);
    run_linker(&link);
    return EXIT_SUCCESS;
}
