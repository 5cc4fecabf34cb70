// objro-ld: the linker that objro-cc gives clang. It changes what is inside the link's Objective-C
// objects, and adds an object with the class section and the runtime. The real linker decides all
// else, as it would if those files were C.
//
// 1. Guess the inputs from the command line (line.c).
// 2. Unless all Objective-C is in plain objects, ask the linker which of it is taken (trial.c).
// 3. Rewrite each of those objects by itself (tools/pack).
// 4. Link, with the rewritten objects under the names of the old (overlay.c).
//
// Each run of the linker shows which files it opened. If one of them changes the plan, such as an
// archive that a script names, the result is dropped and the steps are taken again.
#include "tools/ld/foreign.h"
#include "tools/ld/missing.h"
#include "tools/ld/overlay.h"
#include "tools/ld/trial.h"
#include "tools/pack/pack.h"
#include "tools/support/home.h"
#include "tools/support/process.h"
#include "tools/support/report.h"
#include "tools/support/words.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

// objro-cc has had clang print the command for an empty link.
static char *find_linker(void)
{
    g_autofree char *path = g_build_filename(g_get_tmp_dir(), LINK_LINKER_FILE, NULL);
    g_autofree char *answer = g_strchomp(read_run_ahead(path));
    const char *error = strstr(answer, ": error: "), *command = strrchr(answer, '\n');
    if (error) fail("%s", g_strdelimit(g_strdup(error + strlen(": ")), "\n", '\0'));
    if (!command) fail("clang did not say which linker it would run");
    g_auto(GStrv) words = split_response_file(command);
    return g_strdup(words[0]);
}

// A weak reference takes no member out of an archive, so the class must not be waiting in one.
static bool allows_absent_classes(const link_t *link)
{
    EACH (file_t, file, known_files())
        if (file->traits & IS_PACKED && !(file->traits & IS_SHARED) && is_users_input(link, file) &&
            (file->is_member || link->may_skip_objects))
            return false;
    return link->is_shared && !link->forbids_undefined;
}

// An option such as --wrap would not apply to the copies of objc_msgSend.
static bool spreads_sends(const link_t *link)
{
    EACH_ITEM (node, link) {
        const item_t *item = node->data;
        if (strstr(item->word ?: "", "objc_msgSend") || strstr(item->value ?: "", "objc_msgSend"))
            return false;
    }
    return link->has_own_send;
}

static void pack_objects(const link_t *link, const selection_t *selection, const overlay_t *overlay,
                         const char *added)
{
    g_autofree pack_input_t *inputs = g_new(pack_input_t, selection->objects->len);
    g_autoptr(GHashTable) input_of = g_hash_table_new(NULL, NULL);
    pack_request_t request = {inputs, 0, allows_absent_classes(link), spreads_sends(link)};
    EACH (file_t, file, selection->objects) {
        pack_input_t *input = g_hash_table_lookup(input_of, file);
        if (input) {
            input->is_repeated = true;
            continue;
        }
        input = &inputs[request.input_count++];
        *input = (pack_input_t){file->name, file->bytes, file->size, substitute(overlay, file),
                                .public = selection->exported};
        g_hash_table_insert(input_of, file, input);
    }
    const char *error = pack_apart(&request, added);
    if (error) fail("%s", error);
}

// What the linker prints is held back until its result is known to count, so it sees no terminal.
static void keep_colours(link_t *link)
{
    g_autofree char *name = g_path_get_basename(link->invocation->linker);
    if (isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") &&
        (strstr(name, "lld") || strstr(name, "mold")))
        insert_item(link, link->items.head, "--color-diagnostics=always", NULL);
}

// An option such as --remap-inputs, or a wrapper, can make the linker pass over a file.
static bool skipped_named_object(const link_t *link, const selection_t *selection)
{
    if (selection->is_from_trial || link->invocation->substitutes_by_name) return false;
    EACH (file_t, file, selection->objects)
        if (!file->was_opened) return true;
    return false;
}

// Ends the program, unless the link must be planned again.
static void attempt_link(invocation_t *invocation)
{
    link_t *link = read_line(invocation);
    if (!link->output) become(linker_command(link));
    remove_if_interrupted(link->output->value);
    if (link->refused_option && needs_runtime(link))
        fail("the linker's option %s cannot be used with Objective-C", link->refused_option);
    compile_bitcode(link);
    keep_objc_members(link);
    overlay_t overlay = new_overlay();
    selection_t selection = {.objects = g_ptr_array_new()};
    // A relocatable link leaves packing to the final one, which sees all of the classes.
    if (!link->is_relocatable) {
        refuse_foreign_libraries(link);
        if (!select_objects(link, &selection)) return;
        refuse_foreign_objects(selection.objects);
        if (!selection.objects->len) link->traits &= ~NEEDS_PACKING;
        GList *place = add_libraries(link);
        if (selection.objects->len)
            pack_objects(link, &selection, &overlay, add_object(&overlay, link, place));
    }
    keep_colours(link);
    outcome_t outcome = run_linker(link, &overlay);
    if (!outcome.must_repeat && !WIFSIGNALED(outcome.status) &&
        skipped_named_object(link, &selection))
        outcome.must_repeat = invocation->needs_trial = true;
    if (!outcome.must_repeat) end_naming_users(&outcome, selection.objects);
    remove_unfinished_output();
}

int main(int argc, char **argv)
{
    if (argc == 3 && g_str_equal(argv[1], NAME_CLASSES_OPTION)) {
        name_classes(argv[2]);
        return EXIT_SUCCESS;
    }
    const char *clang = g_getenv(LINK_CLANG_VARIABLE);
    if (!clang) fail("this program is a part of objro-cc; link with that instead");
    end_with_parent(); // clang passes no signal on
    invocation_t invocation = {.arguments = expand_response_files(argv + 1),
                               .clang = split_response_file(clang),
                               .linker = find_linker(),
                               .keeps_objc_members =
                                   g_strcmp0(g_getenv(LINK_OBJC_VARIABLE), "1") == 0};
    // Each repeat knows of more files than the last, so this ends unless the linker makes new ones.
    enum { MOST_ATTEMPTS = 32 };
    for (int i = 0; i < MOST_ATTEMPTS; i++)
        attempt_link(&invocation);
    fail("%s reads new Objective-C files each time that it runs", invocation.linker);
}
