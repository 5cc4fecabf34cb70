// Options from makefiles for the Mac. ELF linkers would misread many of them, as a short option
// with a value: -dead_strip, -force_load, -undefined and -install_name all start with one.
#include "tools/ld/mac.h"

#include "tools/support/report.h"
#include "tools/support/words.h"

// These set fields that ELF files lack, or ask for what ELF linkers do anyway.
static bool is_needless_with_value(const char *name)
{
    return IS_ONE_OF(name, "compatibility_version", "current_version", "bundle_loader",
                     "macosx_version_min", "macos_version_min");
}

static bool is_needless(const char *name)
{
    return is_needless_with_value(name) ||
           IS_ONE_OF(name, "headerpad_max_install_names", "search_paths_first", "flat_namespace",
                     "single_module", "no_warn_duplicate_libraries");
}

bool mac_option_takes_value(const char *name)
{
    return is_needless_with_value(name) ||
           IS_ONE_OF(name, "force_load", "install_name", "dylib_install_name", "undefined",
                     "framework", "weak_framework");
}

static const char *translate_path(const char *path)
{
    const char *rest = AFTER(path, "@loader_path", "@executable_path");
    // On ELF, a name with no slash is the one that is looked for in the rpath.
    return rest ? g_strconcat("$ORIGIN", rest, NULL) : AFTER(path, "@rpath/", "");
}

void translate_mac_option(link_t *link, item_t *item)
{
    const char *name = AFTER(item->word, "-") ?: "", *value = item->value;
    if (is_needless(name)) {
        item->word = NULL;
    } else if (g_str_equal(name, "all_load")) {
        link->loads_all_archives = true;
        item->word = NULL;
    } else if (g_str_equal(name, "dead_strip")) {
        item->word = "--gc-sections";
    } else if (g_str_equal(name, "dead_strip_dylibs")) {
        item->word = "--as-needed";
    } else if (g_str_equal(name, "export_dynamic")) {
        item->word = "--export-dynamic";
    } else if (!value) {
        return;
    } else if (g_str_equal(name, "force_load")) {
        *item = (item_t){.word = value, .is_forced = true};
    } else if (IS_ONE_OF(name, "install_name", "dylib_install_name")) {
        *item = (item_t){.word = "-soname", .value = translate_path(value)};
    } else if (g_str_equal(name, "weak_framework")) {
        item->word = "-framework";
    } else if (g_str_equal(name, "rpath")) {
        item->value = translate_path(value);
    } else if (g_str_equal(name, "undefined")) {
        // With any other value, it is the ELF linkers' own option.
        if (IS_ONE_OF(value, "dynamic_lookup", "suppress")) item->word = NULL;
        if (g_str_equal(value, "error")) *item = (item_t){.word = "--no-undefined"};
    }
}

// The Mac's linker reads an archive once, however often it is named. So only the first mention is
// taken whole, which leaves nothing for the others to add.
void load_whole_archives(link_t *link)
{
    g_autoptr(GHashTable) wanted = g_hash_table_new(NULL, NULL);
    const GList *end = first_system_item(link);
    for (GList *node = link->items.head; node != end; node = node->next) {
        const item_t *item = node->data;
        if (item->file && item->file->members && (item->is_forced || link->loads_all_archives))
            g_hash_table_add(wanted, item->file);
    }
    EACH_ITEM (node, link) {
        if (!g_hash_table_remove(wanted, ((item_t *)node->data)->file)) continue;
        insert_item(link, node, "--push-state", "--whole-archive");
        insert_item(link, node->next, "--pop-state", NULL);
    }
}
