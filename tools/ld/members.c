// Takes the Objective-C members that a link needs out of their archives, so that they are packed
// with the rest. The linker would meet them too late.
#include "tools/ld/link.h"

#include "tools/support/output.h"
#include "tools/support/process.h"
#include "tools/support/words.h"

#include <stdlib.h>
#include <string.h>

static file_t *objc_archive(const item_t *item)
{
    file_t *file = item->word ? item->file : NULL;
    return file && file->members && file->traits & (NEEDS_PACKING | HAS_CLASSES) ? file : NULL;
}

static void take_member(link_t *link, GList *archive_node, file_t *member)
{
    if (member->is_taken) return;
    member->is_taken = true;
    g_autofree char *name = g_path_get_basename(member->name);
    char *path = scratch_path(link, name);
    write_output(path, member->bytes, member->size);
    insert_item(link, archive_node, path, NULL)->file = member;
}

// Takes those that need no reference. Returns whether others might yet need packing.
static bool take_forced_members(link_t *link)
{
    bool has_more = false;
    EACH_ITEM (node, link) {
        item_t *item = node->data;
        const file_t *archive = objc_archive(item);
        if (!archive) continue;
        for (guint i = 0; i < archive->members->len; i++) {
            file_t *member = archive->members->pdata[i];
            if (item->is_whole_archive ||
                (link->keeps_objc_members && member->traits & HAS_CLASSES))
                take_member(link, node, member);
            has_more |= member->traits & NEEDS_PACKING && !member->is_taken;
        }
        if (item->is_whole_archive) item->word = NULL;
    }
    return has_more;
}

// Only the linker knows which members it wants, so this tries the link. It fails, on the mark that
// unpacked objects carry, but not before it has named them.
static GHashTable *wanted_members(const link_t *link)
{
    g_autoptr(GPtrArray) numbered = g_ptr_array_new();
    link_t trial = *link;
    g_queue_init(&trial.items);
    EACH_ITEM (node, link) {
        const item_t *item = node->data;
        const file_t *archive = objc_archive(item);
        item_t *copy = insert_item(&trial, NULL, item->word, item->value);
        if (item == link->output) copy->value = scratch_path(link, "trial");
        if (!archive) continue;
        *copy = (item_t){.word = scratch_path(link, "trial.a")};
        write_numbered_archive(archive, copy->word, numbered);
    }
    if (g_str_has_suffix(link->linker, "mold")) {
        // Its trace names every member, wanted or not.
        insert_item(&trial, NULL, "--print-map", "--noinhibit-exec");
        insert_item(&trial, NULL, "--no-gc-sections", "--icf=none");
    } else {
        // GNU ld names members only when asked twice.
        insert_item(&trial, NULL, "--trace", "--trace");
    }
    g_auto(GStrv) command = linker_command(&trial);
    g_autofree char *trace = run_for_text(command);
    g_queue_clear_full(&trial.items, g_free);

    GHashTable *wanted = g_hash_table_new(NULL, NULL);
    for (char *at = trace; (at = strstr(at, NUMBERED_PREFIX));) {
        unsigned long number = strtoul(at + strlen(NUMBERED_PREFIX), &at, 10);
        if (number < numbered->len) g_hash_table_add(wanted, numbered->pdata[number]);
    }
    return wanted;
}

void take_members(link_t *link)
{
    if (!take_forced_members(link) || link->is_relocatable) return;
    g_autoptr(GHashTable) wanted = wanted_members(link);
    EACH_ITEM (node, link) {
        const file_t *archive = objc_archive(node->data);
        for (guint i = 0; archive && i < archive->members->len; i++) {
            file_t *member = archive->members->pdata[i];
            if (member->traits & NEEDS_PACKING && g_hash_table_contains(wanted, member))
                take_member(link, node, member);
        }
    }
}
