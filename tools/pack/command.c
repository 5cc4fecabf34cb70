// `objro pack`: the packer alone, for a link that another tool drives.
#include "tools/pack/pack.h"
#include "tools/support/commands.h"
#include "tools/support/input.h"
#include "tools/support/output.h"
#include "tools/support/report.h"
#include "tools/swift/driver.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/mman.h>

int command_pack(int argc, char **argv)
{
    char *output = NULL;
    const GOptionEntry options[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "Write the packed object here", "OUT.o"},
        {0}};
    char **paths = command_operands(argc, argv, options, 1, G_MAXINT);
    if (!output) command_misused("name the output with -o");

    compile_swift_inputs(paths, output);
    size_t count = g_strv_length(paths);
    g_autofree pack_input_t *inputs = g_new0(pack_input_t, count);
    for (size_t i = 0; i < count; i++) {
        if (is_same_file(paths[i], output)) fail("%s: is both an input and the output", output);
        inputs[i].name = paths[i];
        inputs[i].bytes = map_input(paths[i], &inputs[i].size);
    }
    int packed = memfd_create("packed", MFD_CLOEXEC);
    if (packed < 0) fail("cannot write %s: %s", output, g_strerror(errno));
    const char *error =
        pack_together(&(pack_request_t){.inputs = inputs, .input_count = count}, packed);
    if (error) fail("%s", error);

    size_t size;
    const void *bytes = map_descriptor(packed, output, &size);
    write_output(output, bytes, size);
    return EXIT_SUCCESS;
}
