// Reading a linker's command line, and writing it again. The files that it seems to name are only a
// first guess, which saves a run of the linker when it is right.
#include "tools/ld/link.h"

#include "tools/ld/mac.h"
#include "tools/support/output.h"
#include "tools/support/words.h"

#include <elf.h>
#include <string.h>
#include <sys/stat.h>

// Linkers take long options with one dash or two.
static const char *option_name(const char *word)
{
    const char *name = AFTER(word, "--", "-");
    return name ? name : "";
}

// Those that matter here, and those whose value could be taken for an input or an option.
static bool takes_value(const char *name)
{
    return IS_ONE_OF(name, "o", "output", "m", "L", "library-path", "l", "library", "b", "format",
                     "dependency-file", "z", "h", "soname", "f", "F", "auxiliary", "filter", "R",
                     "just-symbols", "plugin", "plugin-opt", "mllvm", "dynamic-linker",
                     "exclude-libs", "Map", "out-implib", "why-extract", "reproduce", "T", "rpath",
                     "oformat", "sort-section", "symbol-ordering-file", "section-ordering-file",
                     "error-handling-script", "print-symbol-order", "print-symbol-counts",
                     "opt-remarks-filename") ||
           mac_option_takes_value(name);
}

// The value of `-x VALUE`, `-xVALUE`, `--name VALUE` or `--name=VALUE`, or null.
static const char *value_of(const item_t *item, const char *letter, const char *long_name)
{
    const char *name = option_name(item->word), *rest = AFTER(name, long_name);
    if (item->value)
        return g_str_equal(name, long_name) || !g_strcmp0(name, letter) ? item->value : NULL;
    if (rest && *rest == '=') return rest + 1;
    return letter && item->word[0] == '-' && item->word[1] == *letter ? item->word + 2 : NULL;
}

item_t *insert_item(link_t *link, GList *next, const char *word, const char *value)
{
    item_t *item = g_new0(item_t, 1);
    *item = (item_t){.word = word, .value = value};
    g_queue_insert_before(&link->items, next, item);
    return item;
}

// The value of -o in any of its forms, or null.
static const char *output_of(const item_t *item)
{
    // Some linkers have long options that start in the same way.
    if (AFTER(item->word, "-oformat", "-omagic", "-orphan-", "-opt-", "-optimize", "-out-implib"))
        return NULL;
    return value_of(item, "o", "output");
}

// The trial's output is searched for tags, in order, and is all that the trial may write.
static bool upsets_trial(const char *name)
{
    return AFTER(name, "Map", "dependency-file", "out-implib", "why-extract", "repro",
                 "print-archive-stats=", "print-symbol-", "time-trace", "separate-debug-file",
                 "opt-remarks-", "error-handling-script", "oformat", "compress-sections",
                 "shuffle-sections", "reverse-sections", "sort-section", "symbol-ordering-file",
                 "section-ordering-file");
}

static void read_option(link_t *link, item_t *item)
{
    const char *name = option_name(item->word), *value;
    if (IS_ONE_OF(name, "shared", "Bshareable")) {
        link->is_shared = true;
    } else if (IS_ONE_OF(name, "r", "i", "relocatable", "Ur")) {
        link->is_relocatable = true;
    } else if (g_str_equal(name, "ObjC")) {
        link->keeps_objc_members = true;
        item->word = NULL;
    } else if (item->value && g_str_equal(name, "m")) {
        link->machine = AFTER(item->value, "aarch64") ? EM_AARCH64 : EM_X86_64;
    } else if ((value = output_of(item))) {
        *item = (item_t){.word = "-o", .value = value};
        link->output = item;
    } else if ((value = value_of(item, "L", "library-path"))) {
        g_ptr_array_add(link->library_folders, (char *)value);
    } else if ((value = value_of(item, NULL, "plugin-opt"))) {
        link->has_plugin = true;
        if (value[0] == 'O') link->optimization = g_strconcat("-", value, NULL);
    } else if (IS_ONE_OF(name, "start-lib", "b") || value_of(item, NULL, "format")) {
        link->may_skip_objects = true;
    } else if (value_of(item, NULL, "exclude-libs")) {
        link->excludes_libraries = true;
    } else if (IS_ONE_OF(name, "no-undefined", "zdefs") ||
               (g_str_equal(name, "z") && !g_strcmp0(item->value, "defs"))) {
        link->forbids_undefined = true;
    } else if (AFTER(name, "incremental", "directory", "chroot") || AFTER(item->word, "-C")) {
        // The first keeps parts of an earlier link. The others change what our paths mean.
        link->refused_option = item->word;
    } else {
        item->upsets_trial = upsets_trial(name);
    }
}

file_t *find_library(const link_t *link, const char *name, bool is_static)
{
    for (guint i = 0; i < link->library_folders->len; i++) {
        const char *folder = link->library_folders->pdata[i];
        for (const char *const *suffix = WORDS(".so", ".a") + is_static; *suffix; suffix++) {
            g_autofree char *path = name[0] == ':'
                                        ? g_strconcat(folder, "/", name + 1, NULL)
                                        : g_strconcat(folder, "/lib", name, *suffix, NULL);
            file_t *file = open_file(path);
            if (file && (!file->machine || file->machine == link->machine)) return file;
        }
    }
    return NULL;
}

bool is_users_input(const link_t *link, const file_t *file)
{
    return !file->is_ours && (!file->machine || file->machine == link->machine);
}

bool is_unpacked(const link_t *link, const file_t *file)
{
    return file->traits & NEEDS_PACKING && !file->members && is_users_input(link, file);
}

// On the Mac, -lNAME finds libNAME.dylib, and makefiles from there give their libraries such names.
static void find_dylib(const link_t *link, item_t *item)
{
    char *name = g_strconcat(":lib", item->library, ".dylib", NULL);
    if (!(item->file = find_library(link, name, true))) return g_free(name);
    item->word = g_strconcat("-l", name, NULL);
    item->value = NULL;
    item->library = name;
}

static void read_input(link_t *link, item_t *item)
{
    const char *library = value_of(item, "l", "library");
    // Meson and CMake turn -lobjc into the path of the first such library that they find.
    const char *path = library ? AFTER(library, ":") : item->word[0] != '-' ? item->word : NULL;
    // Another runtime for blocks would not retain the objects that they capture.
    if (library ? g_str_equal(library, "BlocksRuntime")
                : path && strstr(path, "/libBlocksRuntime.")) {
        // Wanting a static blocks library is no reason to have a second copy of the runtime.
        link->names_runtime = true;
        item->word = NULL;
    } else if (path ? is_runtime_path(path) : library && IS_ONE_OF(library, "objc", "objro")) {
        link->wants_static_runtime = path ? g_str_has_suffix(path, ".a") : item->is_static;
        link->names_runtime = true;
        item->word = NULL;
    } else if (library) {
        item->library = library;
        item->file = find_library(link, library, item->is_static);
        if (!item->file && !item->is_static) find_dylib(link, item);
    } else if (path) {
        item->file = open_file(path);
    }
}

static void read_inputs(link_t *link)
{
    g_autoptr(GPtrArray) pushed = g_ptr_array_new();
    item_t state = {0};
    EACH_ITEM (node, link) {
        item_t *item = node->data;
        item->is_static = state.is_static;
        if (!item->word) continue;
        const char *name = option_name(item->word);
        if (IS_ONE_OF(name, "static", "Bstatic", "dn", "non_shared"))
            state.is_static = true;
        else if (IS_ONE_OF(name, "Bdynamic", "dy", "call_shared"))
            state.is_static = false;
        else if (g_str_equal(name, "push-state"))
            g_ptr_array_add(pushed, item);
        else if (g_str_equal(name, "pop-state") && pushed->len)
            state = *(item_t *)g_ptr_array_steal_index(pushed, pushed->len - 1);
        else
            read_input(link, item);
    }
}

link_t *read_line(invocation_t *invocation)
{
    link_t *link = g_new(link_t, 1);
    *link = (link_t){.invocation = invocation,
                     .library_folders = g_ptr_array_new(),
                     .optimization = "-O2",
                     .keeps_objc_members = invocation->keeps_objc_members};
    for (char **word = invocation->arguments; *word; word++) {
        item_t *item = insert_item(link, NULL, *word, NULL);
        if (word[1] && takes_value(option_name(*word))) item->value = *++word;
        translate_mac_option(link, item);
        if (item->word) read_option(link, item);
    }
    // An earlier run of the linker may have shown folders of its own.
    EACH (file_t, file, known_files())
        if (file->traits & IS_SHARED && file->traits & HAS_CLASSES && !file->is_ours)
            g_ptr_array_add(link->library_folders, g_path_get_dirname(file->name));
    read_inputs(link);
    add_frameworks(link);
    load_whole_archives(link);
    EACH (file_t, file, known_files())
        if (!(file->traits & IS_SHARED) && is_users_input(link, file)) link->traits |= file->traits;
    return link;
}

// The scratch folder is objro-cc's own, which removes it.
char *scratch_path(const char *name)
{
    static unsigned count;
    g_autofree char *folder = g_strdup_printf("%s/%u", g_get_tmp_dir(), count++);
    g_autofree char *base = g_strdelimit(g_strndup(name, NAME_MAX / 2), "/", '_');
    mkdir(folder, S_IRWXU); // a failure shows when the file is written
    return g_build_filename(folder, base, NULL);
}

char **linker_command(const link_t *link)
{
    enum { LONG_COMMAND = 64 * 1024 };
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    ADD(builder, link->invocation->linker);
    EACH_ITEM (node, link) {
        const item_t *item = node->data;
        if (item->word) ADD(builder, item->word, item->value);
    }
    char **command = g_strv_builder_end(builder);
    g_autofree char *text = quote_for_response_file(command + 1);
    if (strlen(text) < LONG_COMMAND) return command;

    g_autofree char *path = scratch_path("arguments");
    write_output(path, text, strlen(text));
    g_strfreev(command);
    g_autofree char *argument = g_strconcat("@", path, NULL);
    return g_strdupv((char *[]){(char *)link->invocation->linker, argument, NULL});
}
