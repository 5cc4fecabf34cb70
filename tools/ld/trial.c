// Only the linker knows which archive members it wants. So it is asked, with a trial link in which
// each Objective-C object is replaced by a stand-in that has the same symbols and a numbered tag.
// The tags in the output give the objects, in order. That needs no option or message that differs
// between linkers.
#include "tools/ld/trial.h"

#include "tools/ld/overlay.h"
#include "tools/pack/pack.h"
#include "tools/support/input.h"
#include "tools/support/report.h"
#include "tools/support/words.h"

#include <gelf.h>
#include <stdlib.h>
#include <string.h>

#define TAG_PREFIX "objro's stand-in for known file "

// The usual link names all its Objective-C as objects, and needs no trial. Null for any other.
static GPtrArray *named_objects(const link_t *link)
{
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

// Gives each object its stand-in's contents. Returns what restore_objects() needs.
static GArray *swap_in_stand_ins(const link_t *link)
{
    GArray *swaps = g_array_new(false, false, sizeof(swap_t));
    for (guint i = 0; i < known_files()->len; i++) {
        file_t *file = known_files()->pdata[i];
        if (!is_unpacked(link, file)) continue;
        g_autofree char *tag = g_strdup_printf(TAG_PREFIX "%u.", i);
        pack_input_t input = {file->name, file->bytes, .size = file->size};
        g_autofree char *error = write_stand_in(&input, tag, memory_file());
        // A damaged member does no harm unless the link needs it, and then the linker says so.
        if (error && file->is_member) continue;
        if (error) fail("%s", error);
        swap_t swap = {file, *file};
        g_array_append_val(swaps, swap);
        file->bytes = read_whole(memory_file(), &file->size);
        file->is_changed = true;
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

// The trial must reach its end, however wrong the link is; the real one reports the errors.
static link_t *trial_link(invocation_t *invocation, const char *output)
{
    link_t *link = read_line(invocation);
    keep_objc_members(link);
    add_libraries(link);
    EACH_ITEM (node, link)
        if (((item_t *)node->data)->names_side_file) ((item_t *)node->data)->word = NULL;
    link->output->value = output;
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

bool select_objects(const link_t *link, selection_t *selection)
{
    *selection = (selection_t){named_objects(link), NULL};
    if (selection->objects) return true;

    g_autofree char *output = scratch_path("trial");
    overlay_t overlay = new_overlay();
    link_t *trial = trial_link(link->invocation, output);
    g_autoptr(GArray) swaps = swap_in_stand_ins(link);
    outcome_t outcome = run_linker(trial, &overlay);
    restore_objects(swaps);
    if (outcome.must_repeat) return false;
    // It could not find a library, say; or it was only asked for its version.
    if (!g_file_test(output, G_FILE_TEST_EXISTS)) end_with(&outcome);

    size_t size;
    char *bytes = map_input(output, &size);
    selection->objects = tagged_objects(link, bytes, size);
    if (link->excludes_libraries) selection->exported = exported_symbols(bytes, size);
    return true;
}
