// Starts the linker with the library that swaps its inputs, and reads back what it opened.
#include "tools/ld/overlay.h"

#include "tools/ld/foreign.h"
#include "tools/ld/overlay_names.h"
#include "tools/support/home.h"
#include "tools/support/input.h"
#include "tools/support/output.h"
#include "tools/support/process.h"
#include "tools/support/report.h"
#include "tools/support/words.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

overlay_t new_overlay(void)
{
    g_autofree char *log = scratch_path(OVERLAY_LOG);
    write_output(log, "", 0);
    return (overlay_t){g_path_get_dirname(log), g_hash_table_new(NULL, NULL)};
}

const char *substitute(const overlay_t *overlay, file_t *file)
{
    char *path = file->identity ? g_build_filename(overlay->folder, file->identity, NULL)
                                : g_strdup_printf("%s/member-%u", overlay->folder,
                                                  g_hash_table_size(overlay->substitutes));
    g_hash_table_insert(overlay->substitutes, file, path);
    return path;
}

static file_t *open_own_file(const char *name)
{
    g_autofree char *path = g_build_filename(find_home().linker_files, name, NULL);
    file_t *file = open_file(path);
    if (!file) fail("cannot read %s, which is a part of objro", path);
    file->is_ours = true;
    return file;
}

const char *add_object(const overlay_t *overlay, link_t *link, GList *next)
{
    file_t *script = open_own_file(ADDED_OBJECT_NAME);
    insert_item(link, next, script->name, NULL)->file = script;
    return substitute(overlay, script);
}

// A thin archive leads the linker to its members' own files, which the overlay replaces. So it
// needs a copy only if its index or its offsets must change.
static bool needs_copy(const link_t *link, const overlay_t *overlay, const file_t *archive)
{
    bool names_suffice = archive->is_thin && !link->invocation->substitutes_by_name;
    for (guint i = 0; i < archive->members->len; i++) {
        const member_t *member = &g_array_index(archive->members, member_t, i);
        if (member->nested && member->nested->copy_offset) return true;
        const file_t *file = member->file;
        if (file && (file->is_changed || g_hash_table_contains(overlay->substitutes, file)) &&
            (!names_suffice || file->label))
            return true;
    }
    return false;
}

static void copy_archives(const link_t *link, const overlay_t *overlay, bool thin_ones)
{
    EACH (file_t, file, known_files()) {
        if (!file->members || file->is_thin != thin_ones) continue;
        for (guint i = 0; i < file->members->len; i++)
            g_array_index(file->members, member_t, i).copy_offset = 0;
        if (needs_copy(link, overlay, file))
            write_archive(file, overlay->substitutes, link->invocation->substitutes_by_name,
                          substitute(overlay, file));
    }
}

static void complete_overlay(const link_t *link, const overlay_t *overlay)
{
    EACH (file_t, file, known_files())
        if (file->is_changed && file->identity &&
            !g_hash_table_contains(overlay->substitutes, file))
            write_output(substitute(overlay, file), file->bytes, file->size);
    copy_archives(link, overlay, false);
    copy_archives(link, overlay, true); // these may give offsets in the full ones
}

// For a linker that is itself linked statically. It reaches only what the command line names.
static void substitute_by_name(const link_t *link, const overlay_t *overlay)
{
    EACH_ITEM (node, link) {
        item_t *item = node->data;
        const char *path = g_hash_table_lookup(overlay->substitutes, item->file);
        if (!path || !item->word) continue;
        g_autofree char *name = g_path_get_basename(item->file->name);
        *item = (item_t){.word = scratch_path(name), .file = item->file};
        if (symlink(path, item->word) != 0)
            fail("cannot write %s: %s", item->word, g_strerror(errno));
    }
}

// LD_PRELOAD has no way to quote a space or a colon, so such a path is reached through /proc.
static char *preload_path(void)
{
    const char *path = open_own_file("objro-overlay.so")->name;
    if (!strpbrk(path, " :")) return g_strdup(path);
    g_autofree char *self = g_file_read_link("/proc/self", NULL);
    return g_strdup_printf("/proc/%s/fd/%d", self, open(path, O_RDONLY | O_CLOEXEC));
}

static char **overlay_environment(const overlay_t *overlay)
{
    g_autofree char *ours = preload_path(),
                    *folder = g_canonicalize_filename(overlay->folder, NULL);
    g_autofree char *all = g_strjoin(":", ours, g_getenv("LD_PRELOAD"), NULL);
    char **environment = g_environ_setenv(g_get_environ(), "LD_PRELOAD", all, true);
    g_autofree char *start = g_file_read_link("/proc/self/cwd", NULL);
    environment = g_environ_setenv(environment, OVERLAY_START_VARIABLE, start ?: "", true);
    return g_environ_setenv(environment, OVERLAY_VARIABLE, folder, true);
}

// Makes known the files that the linker opened. Returns whether any was an object or a library.
static bool read_log(const overlay_t *overlay)
{
    g_autofree char *path = g_build_filename(overlay->folder, OVERLAY_LOG, NULL), *log = NULL;
    size_t size = 0;
    g_file_get_contents(path, &log, &size, NULL);
    EACH (file_t, file, known_files())
        file->was_opened = false;
    bool has_input = false;
    for (size_t at = 0; at < size; at += strlen(log + at) + 1) {
        file_t *file = open_file(log + at);
        if (!file) continue;
        file->was_opened = true;
        has_input |= file->machine || file->traits || file->members;
    }
    return has_input;
}

// Whether an -l option that was not understood may have led to this shared library.
static bool was_searched_for(const link_t *link, const file_t *library)
{
    g_autofree char *name = g_path_get_basename(library->name);
    EACH_ITEM (node, link) {
        const item_t *item = node->data;
        if (!item->library || item->file) continue;
        g_autofree char *wanted = g_strconcat("lib", item->library, ".so", NULL);
        if (g_str_equal(name, wanted)) return true;
    }
    return false;
}

// Whether knowing of this file would have changed the plan.
static bool is_news(const link_t *link, const file_t *file)
{
    if (!is_users_input(link, file)) return false;
    if (is_conflicting_library(link, file)) return true;
    if (file->traits & IS_SHARED) return file->traits & HAS_CLASSES && was_searched_for(link, file);
    if (link->keeps_objc_members && file->traits & HAS_CLASSES) return true;
    if (link->is_relocatable) return file->traits & IS_BITCODE && is_unpacked(link, file);
    return file->traits &
           (NEEDS_PACKING | (~link->traits & (IS_PACKED | USES_RUNTIME | USES_SWIFT)));
}

static int new_memory_file(void)
{
    int file = memfd_create("messages", MFD_CLOEXEC);
    if (file < 0) fail("cannot hold the linker's messages: %s", g_strerror(errno));
    return file;
}

outcome_t run_linker(link_t *link, const overlay_t *overlay)
{
    invocation_t *invocation = link->invocation;
    complete_overlay(link, overlay);
    if (invocation->substitutes_by_name) substitute_by_name(link, overlay);
    g_auto(GStrv) command = linker_command(link);
    g_auto(GStrv) environment =
        invocation->substitutes_by_name ? NULL : overlay_environment(overlay);
    outcome_t outcome = {.out = new_memory_file(), .err = new_memory_file()};
    outcome.status = run_into(command, environment, outcome.out, outcome.err);
    if (invocation->substitutes_by_name || WIFSIGNALED(outcome.status)) return outcome;

    guint known = known_files()->len;
    if (!read_log(overlay)) {
        invocation->substitutes_by_name = true;
        // A link that needed nothing of us stands, unless the failure to preload was reported.
        outcome.must_repeat =
            g_hash_table_size(overlay->substitutes) || lseek(outcome.err, 0, SEEK_END) != 0;
    }
    for (; known < known_files()->len; known++)
        outcome.must_repeat |= is_news(link, known_files()->pdata[known]);
    return outcome;
}

void print_held_output(int file, FILE *stream)
{
    size_t size;
    const void *bytes = map_descriptor(file, "the linker's messages", &size);
    if (size && (fwrite(bytes, 1, size, stream) != size || fflush(stream) != 0))
        fail("cannot pass on what the linker printed: %s", g_strerror(errno));
}

void end_with(const outcome_t *outcome)
{
    print_held_output(outcome->out, stdout);
    print_held_output(outcome->err, stderr);
    end_as(outcome->status);
}
