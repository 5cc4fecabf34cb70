// The packer, on any bytes. A second ELF header among them starts a second input.
#include "tools/pack/pack.h"

#include <elf.h>
#include <glib.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    const uint8_t *second = size ? memmem(bytes + 1, size - 1, ELFMAG, SELFMAG) : NULL;
    size_t first_size = second ? (size_t)(second - bytes) : size;
    // Copies of the exact size, so that AddressSanitizer sees a read past either.
    pack_input_t inputs[] = {
        {"first", g_memdup2(bytes, first_size), .size = first_size},
        {"second", g_memdup2(second, size - first_size), .size = size - first_size},
    };
    pack_request_t request = {inputs, second ? 2 : 1, true, true};
    int output = memfd_create("packed", 0);
    g_free(pack_together(&request, output));
    // Every other object overwrites the same file.
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", output);
    inputs[0].output = inputs[1].output = path;
    g_free(pack_apart(&request, path));
    g_free(write_placeholder(inputs, "tag", path));
    g_free(write_labelled(inputs, "label", path));
    close(output);
    g_free((void *)inputs[0].bytes);
    g_free((void *)inputs[1].bytes);
    return 0;
}
