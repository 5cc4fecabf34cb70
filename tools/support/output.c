// Output files that appear whole or not at all.
#include "tools/support/output.h"

#include "tools/support/report.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>

static void write_in_place(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0)
        fail("cannot write %s: %s", path, g_strerror(errno));
}

void write_output(const char *path, const void *bytes, size_t size)
{
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        write_in_place(path, bytes, size);
        return;
    }
    // A signal waits until the temporary file is renamed or removed.
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    GError *error = NULL;
    if (!g_file_set_contents(path, bytes, (gssize)size, &error))
        fail("cannot write %s: %s", path, error->message);
    sigprocmask(SIG_SETMASK, &before, NULL);
}
