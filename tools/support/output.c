// Output files that appear whole or not at all.
#include "tools/support/output.h"

#include "tools/support/report.h"

#include <errno.h>
#include <linux/magic.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/vfs.h>

static bool is_in_proc(const char *folder)
{
    struct statfs status;
    return statfs(folder, &status) == 0 && status.f_type == PROC_SUPER_MAGIC;
}

char *end_of_links(const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0 ? !S_ISREG(status.st_mode) : errno == ELOOP) return NULL;
    // realpath() will not do, as the last link may name a file that does not exist yet.
    char *target = g_strdup(path);
    for (char *next; (next = g_file_read_link(target, NULL)); g_free(next)) {
        g_autofree char *folder = g_path_get_dirname(target);
        if (is_in_proc(folder)) return g_free(next), target;
        g_free(target);
        target = g_path_is_absolute(next) ? g_strdup(next) : g_build_filename(folder, next, NULL);
    }
    return target;
}

static void write_in_place(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0)
        fail("cannot write %s: %s", path, g_strerror(errno));
}

void write_output(const char *path, const void *bytes, size_t size)
{
    g_autofree char *target = end_of_links(path);
    // A link in /proc stands for an open file, whose owner would not see a new one.
    if (!target || g_file_test(target, G_FILE_TEST_IS_SYMLINK)) {
        write_in_place(path, bytes, size);
        return;
    }
    // A signal waits until the temporary file is renamed or removed.
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    GError *error = NULL;
    if (!g_file_set_contents(target, bytes, (gssize)size, &error))
        fail("cannot write %s: %s", path, error->message);
    sigprocmask(SIG_SETMASK, &before, NULL);
}
