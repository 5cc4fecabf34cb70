// Replaces a link's Objective-C objects with one packed object.
#include "tools/ld/link.h"

#include "tools/pack/pack.h"
#include "tools/support/input.h"
#include "tools/support/process.h"
#include "tools/support/report.h"
#include "tools/support/words.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *compile_bitcode(const link_t *link, const char *path)
{
    char *object = scratch_path(link, "bitcode.o");
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)link->clang);
    ADD(builder, "-w", link->optimization, "-fPIC", "-ffunction-sections", "-fdata-sections", "-o",
        object, "-c", "-x", "ir", path);
    g_auto(GStrv) command = g_strv_builder_end(builder);
    run_or_exit(command);
    return object;
}

void pack_objects(link_t *link)
{
    g_autoptr(GArray) inputs = g_array_new(false, false, sizeof(pack_input_t));
    item_t *first = NULL;
    EACH_ITEM (node, link) {
        item_t *item = node->data;
        const file_t *file = item->file;
        if (!file || file->members || !(file->traits & NEEDS_PACKING)) continue;
        const char *path = AFTER(item->word, "-") ? file->name : item->word;
        if (file->traits & IS_BITCODE) path = compile_bitcode(link, path);
        pack_input_t input = {.name = file->name};
        input.bytes = map_input(path, &input.size);
        g_array_append_val(inputs, input);
        item->word = item->value = NULL;
        if (!first) first = item;
    }
    if (!first) return;

    first->word = scratch_path(link, "objro-packed.o");
    g_auto(GStrv) wrapped = g_strv_builder_end(link->wrapped);
    pack_request_t request = {
        .inputs = (pack_input_t *)inputs->data,
        .input_count = inputs->len,
        .wrapped = wrapped,
        .output = open(first->word, O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR),
    };
    if (request.output < 0) fail("cannot write %s: %s", first->word, g_strerror(errno));
    const char *error = pack(&request);
    if (error) fail("%s", error);
    close(request.output);
}
