// -framework NAME. GNUstep installs each framework as a library, so this becomes that library, with
// an rpath if it is not in a system folder.
#include "tools/ld/link.h"

#include "tools/support/home.h"
#include "tools/support/report.h"
#include "tools/support/words.h"

// The frameworks whose libraries have other names, and Debian's packages of them.
static const struct {
    const char *framework, *library, *package;
} renamed[] = {
    {"Foundation", "gnustep-base", "libgnustep-base-dev"},
    {"AppKit", "gnustep-gui", "libgnustep-gui-dev gnustep-back-common"},
    {"Cocoa", "gnustep-gui", "libgnustep-gui-dev gnustep-back-common"},
    {"CoreFoundation", "gnustep-corebase", NULL},
};

// Returns the new item, or null if there is no such library.
static item_t *add_if_found(link_t *link, GList *next, const char *name, bool is_static)
{
    file_t *library = find_library(link, name, is_static);
    if (!library) return NULL;
    item_t *item = insert_library(link, next, library);
    item->file = library;
    return item;
}

static void add_framework(link_t *link, GList *node)
{
    const item_t *item = node->data;
    const char *name = item->value, *library = name, *package = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(renamed); i++) {
        if (!g_str_equal(name, renamed[i].framework)) continue;
        library = renamed[i].library;
        package = renamed[i].package;
    }
    if (add_if_found(link, node, library, item->is_static)) return;
    if (package)
        fail("-framework %s: GNUstep's lib%s is not installed, or its gnustep-config is not on "
             "PATH. "
             "On Debian, run `objro rebuild --install %s`; see mac.md in objro's manual",
             name, library, package);
    fail("-framework %s: there is no lib%s among GNUstep's libraries or in the -L folders; see "
         "mac.md in objro's manual",
         name, library);
}

// On the Mac, Foundation brings CoreFoundation and libdispatch. CoreBase changes some of Base's
// classes as it loads, so only a program that calls it gets it.
static void add_foundation(link_t *link, GList *node)
{
    bool is_static = ((item_t *)node->data)->is_static;
    insert_item(link, node, "--push-state", "--as-needed");
    item_t *core = add_if_found(link, node, "gnustep-corebase", is_static);
    if (core) core->file = NULL; // or it would be kept for its classes
    // Base may need libdispatch, and the program's rpath serves only the libraries that it names.
    insert_item(link, node, "--no-as-needed", NULL);
    add_if_found(link, node, "gnustep-base", is_static);
    add_if_found(link, node, "dispatch", is_static);
    insert_item(link, node, "--pop-state", NULL);
    // There, too, libm is a part of the C library, and a program exports its classes to its
    // bundles.
    insert_item(link, node, "-lm", NULL);
    if (!is_static) insert_item(link, node, "--export-dynamic", NULL);
}

void add_frameworks(link_t *link)
{
    EACH_ITEM (node, link) {
        item_t *item = node->data;
        if (!item->word || !IS_ONE_OF(item->word, "-framework", FOUNDATION_OPTION)) continue;
        if (!link->is_relocatable) (item->value ? add_framework : add_foundation)(link, node);
        item->word = NULL;
    }
}
