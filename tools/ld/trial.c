// Only the linker knows which archive members it wants. So it is asked, with a trial link in which
// each Objective-C object is replaced by a placeholder that has the same symbols and a numbered
// tag. The tags in the output give the objects, in order. That needs no option or message that
// differs between linkers.
#include "tools/ld/trial.h"

#include "tools/ld/overlay.h"
#include "tools/pack/pack.h"
#include "tools/support/input.h"
#include "tools/support/process.h"
#include "tools/support/report.h"
#include "tools/support/words.h"

#include <gelf.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#define TAG_PREFIX "objro's placeholder for known file "

// The usual link names all its Objective-C as objects, and needs no trial. Null for any other.
static GPtrArray *named_objects(const link_t *link)
{
    if (link->invocation->needs_trial) return NULL;
    g_autoptr(GPtrArray) objects = g_ptr_array_new();
    g_autoptr(GHashTable) named = g_hash_table_new(NULL, NULL);
    EACH_ITEM (node, link) {
        const item_t *item = node->data;
        if (!item->file || item->library || !is_unpacked(link, item->file)) continue;
        g_ptr_array_add(objects, item->file);
        g_hash_table_add(named, item->file);
    }
    EACH (file_t, file, known_files())
        if (is_unpacked(link, file) &&
            (link->may_skip_objects || file->is_member || !g_hash_table_contains(named, file)))
            return NULL;
    return g_steal_pointer(&objects);
}

typedef struct {
    file_t *file, before;
} swap_t;

static void swap_contents(GArray *swaps, file_t *file, const uint8_t *bytes, size_t size)
{
    swap_t swap = {file, *file};
    g_array_append_val(swaps, swap);
    file->bytes = bytes;
    file->size = size;
    file->is_changed = true;
}

// Gives each object its placeholder's contents. Returns what restore_objects() needs.
static GArray *swap_in_placeholders(const link_t *link)
{
    GArray *swaps = g_array_new(false, false, sizeof(swap_t));
    for (guint i = 0; i < known_files()->len; i++) {
        file_t *file = known_files()->pdata[i];
        if (!is_unpacked(link, file)) continue;
        g_autofree char *tag = g_strdup_printf(TAG_PREFIX "%u.", i);
        pack_input_t input = {file->name, file->bytes, .size = file->size};
        g_autofree char *error = write_placeholder(&input, tag, memory_file());
        // A damaged member does no harm unless the link needs it, and then the linker says so.
        if (error && file->is_member) continue;
        if (error) fail("%s", error);
        size_t size;
        const uint8_t *bytes = read_whole(memory_file(), &size);
        swap_contents(swaps, file, bytes, size);
    }
    return swaps;
}

// An unpacked object refers to a symbol that nothing defines, so that no link can take it by
// mistake. This changes that reference into one to a symbol that every linker provides.
static GArray *swap_in_linkable_copies(const link_t *link)
{
    static const char mark[] = "objro: link with objro-cc", provided[] = "__ehdr_start";
    GArray *swaps = g_array_new(false, false, sizeof(swap_t));
    EACH (file_t, file, known_files()) {
        if (!is_unpacked(link, file)) continue;
        uint8_t *copy = g_memdup2(file->bytes, file->size);
        for (uint8_t *at = copy; (at = memmem(at, copy + file->size - at, mark, sizeof mark - 1));)
            memcpy(at, provided, sizeof provided);
        swap_contents(swaps, file, copy, file->size);
    }
    return swaps;
}

static void restore_objects(const GArray *swaps)
{
    for (guint i = 0; i < swaps->len; i++) {
        const swap_t *swap = &g_array_index(swaps, swap_t, i);
        g_free((void *)swap->file->bytes);
        swap->file->bytes = swap->before.bytes;
        swap->file->size = swap->before.size;
        swap->file->is_changed = swap->before.is_changed;
    }
}

static link_t *unpacked_link(invocation_t *invocation)
{
    link_t *link = read_line(invocation);
    keep_objc_members(link);
    add_libraries(link);
    return link;
}

// The trial must reach its end, however wrong the link is; the real one reports the errors.
static link_t *trial_link(invocation_t *invocation, const char *output)
{
    link_t *link = unpacked_link(invocation);
    EACH_ITEM (node, link)
        if (((item_t *)node->data)->upsets_trial) ((item_t *)node->data)->word = NULL;
    // The last -o counts, even over one in a spelling that we do not know.
    link->output->value = output;
    insert_item(link, NULL, "-o", output);
    for (const char *const *word =
             WORDS("--noinhibit-exec", "--no-fatal-warnings", "--allow-multiple-definition",
                   "--unresolved-symbols=ignore-all", "--no-gc-sections", "--strip-debug");
         *word; word++)
        insert_item(link, NULL, *word, NULL);
    if (link->has_plugin) insert_item(link, NULL, "-plugin-opt=O0", NULL);
    return link;
}

static GPtrArray *tagged_objects(const link_t *link, const char *bytes, size_t size)
{
    GPtrArray *objects = g_ptr_array_new();
    const char *end = bytes + size;
    for (const char *at = bytes;
         at && (at = memmem(at, end - at, TAG_PREFIX, strlen(TAG_PREFIX)));) {
        at += strlen(TAG_PREFIX);
        g_autofree char *text = g_strndup(at, MIN((size_t)(end - at), sizeof "4294967295."));
        char *after;
        unsigned long number = strtoul(text, &after, 10);
        if (*after == '.' && number < known_files()->len &&
            is_unpacked(link, known_files()->pdata[number]))
            g_ptr_array_add(objects, known_files()->pdata[number]);
    }
    return objects;
}

static GHashTable *exported_symbols(char *bytes, size_t size)
{
    GHashTable *names = g_hash_table_new(g_str_hash, g_str_equal);
    Elf *elf = elf_memory(bytes, size);
    GElf_Shdr header;
    GElf_Sym symbol;
    for (Elf_Scn *table = NULL; (table = elf_nextscn(elf, table));) {
        if (!gelf_getshdr(table, &header) || header.sh_type != SHT_DYNSYM) continue;
        for (int i = (int)header.sh_info; gelf_getsym(elf_getdata(table, NULL), i, &symbol); i++) {
            const char *name = elf_strptr(elf, header.sh_link, symbol.st_name);
            if (name) g_hash_table_add(names, g_strdup(name));
        }
    }
    elf_end(elf);
    return names;
}

// The trial's own messages would speak of placeholders, which have no code. So the objects are
// linked as they are, only to show the user what the linker says of them.
static G_NORETURN void end_with_real_errors(const link_t *link, const outcome_t *trial)
{
    if (WIFSIGNALED(trial->status)) end_with(trial);
    overlay_t overlay = new_overlay();
    link_t *unpacked = unpacked_link(link->invocation);
    g_array_unref(swap_in_linkable_copies(link));
    outcome_t outcome = run_linker(unpacked, &overlay);
    remove_unfinished_output();
    end_with(outcome.status ? &outcome : trial);
}

static G_NORETURN void end_without_output(const link_t *link, const outcome_t *trial)
{
    if (trial->status) end_with_real_errors(link, trial);
    EACH (file_t, file, known_files()) {
        if (!file->was_opened || !(file->traits & NEEDS_PACKING)) continue;
        remove_unfinished_output();
        fail("%s did not write the file that -o named, so objro cannot tell which archive members "
             "it takes",
             link->invocation->linker);
    }
    end_with(trial); // it was only asked for its version, say
}

bool select_objects(const link_t *link, selection_t *selection)
{
    *selection = (selection_t){.objects = named_objects(link)};
    if (selection->objects) return true;

    g_autofree char *output = scratch_path("trial");
    overlay_t overlay = new_overlay();
    link_t *trial = trial_link(link->invocation, output);
    g_autoptr(GArray) swaps = swap_in_placeholders(link);
    outcome_t outcome = run_linker(trial, &overlay);
    restore_objects(swaps);
    if (outcome.must_repeat) return false;
    if (!g_file_test(output, G_FILE_TEST_EXISTS)) end_without_output(link, &outcome);

    size_t size;
    char *bytes = map_input(output, &size);
    selection->is_from_trial = true;
    selection->objects = tagged_objects(link, bytes, size);
    if (link->excludes_libraries) selection->exported = exported_symbols(bytes, size);
    return true;
}
