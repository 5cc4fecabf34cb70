// `objro run`: runs a program, and shows what the runtime reported when it ended.
#include "tools/inspect/child.h"
#include "tools/inspect/text.h"
#include "tools/inspect/usage.h"
#include "tools/support/commands.h"
#include "tools/support/output.h"
#include "tools/support/report.h"

#include <errno.h>
#include <sys/wait.h>
#include <unistd.h>

// A bad path is refused before the run, which may be long.
static void require_writable(const char *path)
{
    if (!path) return;
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        fail("cannot write %s: %s", path, g_strerror(EISDIR));
    if (access(path, W_OK) != 0 && access(folder, W_OK) != 0)
        fail("cannot write %s: %s", path, g_strerror(errno));
}

// Reads and removes a process's report. If a watcher is to write it, that is done first.
static usage_t finish_report(const char *path)
{
    usage_t usage = usage_read(path);
    if (usage.watcher > 0 && waitpid(usage.watcher, NULL, WNOHANG) == 0) {
        kill(usage.watcher, REPORT_SIGNAL);
        child_reap(usage.watcher);
        usage = usage_read(path);
    }
    unlink(path);
    return usage;
}

static int compare_processes(const void *left, const void *right)
{
    return ((const usage_t *)left)->process - ((const usage_t *)right)->process;
}

// The program's own reports or, if it is a script or a wrapper with none, its descendants'.
// Removes the folder.
static GArray *collect_reports(const char *folder, pid_t program)
{
    GArray *own = g_array_new(false, false, sizeof(usage_t));
    GArray *others = g_array_new(false, false, sizeof(usage_t));
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    for (const char *name; files && (name = g_dir_read_name(files));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        usage_t usage = finish_report(path);
        if (usage.process) g_array_append_val(usage.process == program ? own : others, usage);
    }
    rmdir(folder);
    g_array_sort(others, compare_processes);
    return own->len ? own : others;
}

// Drops the reports that were not finished, and says why of each.
static void keep_complete(GArray *usages, const char *program)
{
    if (!usages->len)
        report("no report: %s did not start libobjro, or is set-uid, or ran with another "
               "environment",
               program);
    for (guint i = 0; i < usages->len;) {
        const usage_t *usage = &g_array_index(usages, usage_t, i);
        if (usage->is_complete) {
            i++;
            continue;
        }
        report("no report from %s (process %d): %s", usage->program, usage->process,
               usage->is_foreign ? "its libobjro is of another version than this objro"
               : usage->watcher  ? "its memory was damaged, or the report could not be written"
                                 : "it has not ended by exit()");
        g_array_remove_index(usages, i);
    }
}

static void show_reports(const GArray *usages, const char *text_path, const char *svg_path,
                         guint most)
{
    g_autoptr(GString) out = g_string_new(NULL);
    if (!text_path) style_for(stderr);
    for (guint i = 0; i < usages->len; i++)
        append_usage(g_string_append(out, i ? "\n" : ""), &g_array_index(usages, usage_t, i), most);
    if (text_path)
        write_output(text_path, out->str, out->len);
    else
        fputs(out->str, stderr);
    if (!svg_path) return;
    append_usage_svg(g_string_truncate(out, 0), usages);
    write_output(svg_path, out->str, out->len);
}

int command_run(int argc, char **argv)
{
    gboolean all = false, trace = false;
    char *text_path = NULL, *svg_path = NULL;
    const GOptionEntry options[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &text_path,
         "Write the report to FILE, not to standard error", "FILE"},
        {"svg", 0, 0, G_OPTION_ARG_FILENAME, &svg_path, "Also draw the page map in FILE", "FILE"},
        {"all", 'a', 0, G_OPTION_ARG_NONE, &all, "Name every extended class, not ten an image",
         NULL},
        {"trace", 't', 0, G_OPTION_ARG_NONE, &trace,
         "Print each realization and extension as it happens", NULL},
        {0},
    };
    char **command = command_operands(argc, argv, options, 1, G_MAXINT);
    require_writable(text_path);
    require_writable(svg_path);

    child_hold_signals(); // so that none leaves the folder behind
    GError *error = NULL;
    g_autofree char *made = g_dir_make_tmp("objro-run-XXXXXX", &error);
    if (!made) fail("%s", error->message);
    g_autofree char *folder = g_canonicalize_filename(made, NULL); // the program may change folder
    g_autofree char *request = g_strdup_printf("%d:%s", getpid(), folder);
    g_setenv(REPORT_VARIABLE, request, true);
    if (trace) g_setenv("OBJRO_TRACE", "1", true);

    child_t child = child_run(command);
    GArray *usages = collect_reports(folder, child.id);
    g_autofree char *program = printable(command[0]);
    if (child.start_error)
        report("cannot run %s: %s", program, g_strerror(child.start_error));
    else
        keep_complete(usages, program);
    if (usages->len) show_reports(usages, text_path, svg_path, all ? G_MAXUINT : USUAL_NAMES);
    child_imitate(&child);
}
