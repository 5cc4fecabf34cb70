// clang and linkers replace an output that is a symbolic link, even /dev/stdout. So they are given
// the file that it leads to.
#include "tools/cc/output.h"

#include "tools/support/output.h"
#include "tools/support/words.h"

#include <string.h>

// clang names a dependency file, and the target in it, after the output.
static void keep_dependency_names(GStrvBuilder *command, const request_t *request)
{
    if (!request->names_dependency_target) ADD(command, "-MQ", request->output);
    if (request->names_dependency_file) return;
    const char *dot = strrchr(request->output, '.');
    int length = dot && !strchr(dot, '/') ? dot - request->output : (int)strlen(request->output);
    g_autofree char *path = g_strdup_printf("%.*s.d", length, request->output);
    ADD(command, "-MF", path);
}

void add_output_behind_link(GStrvBuilder *command, const request_t *request)
{
    if (!request->output || !g_file_test(request->output, G_FILE_TEST_IS_SYMLINK)) return;
    g_autofree char *end = end_of_links(request->output);
    if (!end) return;
    if (request->writes_dependencies) keep_dependency_names(command, request);
    ADD(command, "-o", end); // the last one counts
}
