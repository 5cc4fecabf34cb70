// Adds objro's libraries to a link, and the options that keep classes loaded.
#include "tools/ld/link.h"

#include "tools/support/home.h"
#include "tools/support/report.h"
#include "tools/support/words.h"

#include <elf.h>
#include <string.h>

static const char *triple(const link_t *link)
{
    return link->machine == EM_AARCH64 ? "aarch64-linux-gnu" : "x86_64-linux-gnu";
}

static bool is_system_folder(const link_t *link, const char *folder)
{
    const char *rest = AFTER(folder, "/usr/lib", "/lib");
    return rest && (IS_ONE_OF(rest, "", "64") || g_str_equal(rest + 1, triple(link)));
}

// Ours go after the user's folders and before clang's, which start with GCC's. A subfolder holds
// the libraries for another CPU.
static void add_library_folders(link_t *link)
{
    guint at = 0;
    for (; at < link->library_folders->len; at++) {
        const char *folder = link->library_folders->pdata[at];
        if (strstr(folder, "/lib/gcc") || is_system_folder(link, folder)) break;
    }
    for (char **folder = find_home().libraries; *folder; folder++) {
        g_ptr_array_insert(link->library_folders, (int)at++, *folder);
        g_ptr_array_insert(link->library_folders, (int)at++,
                           g_build_filename(*folder, triple(link), NULL));
    }
}

static bool is_cxx_library(const item_t *item)
{
    return item->word && IS_ONE_OF(item->word, "-lstdc++", "-lc++", "-lc++abi", "-lsupc++");
}

// What clang puts after the user's inputs. Our libraries need those, and so go before them.
static bool is_system_item(const item_t *item)
{
    if (!item->word || is_cxx_library(item)) return true;
    g_autofree char *name = g_path_get_basename(item->word);
    return AFTER(name, "crtend", "crtn.", "clang_rt.", "libclang_rt.") ||
           IS_ONE_OF(item->word, "-lc", "-lm", "-lgcc", "-lgcc_s", "-lgcc_eh", "-lpthread", "-ldl",
                     "-lrt", "-lresolv", "-latomic", "-lunwind", "-l:libunwind.so",
                     "-l:libunwind.a", "--as-needed", "--no-as-needed", "--start-group",
                     "--end-group", "-Bstatic", "-Bdynamic");
}

GList *first_system_item(const link_t *link)
{
    GList *first = NULL;
    for (GList *node = link->items.tail; node && is_system_item(node->data); node = node->prev)
        first = node;
    return first;
}

item_t *insert_library(link_t *link, GList *next, const file_t *library)
{
    char *path = g_canonicalize_filename(library->name, NULL), *folder = g_path_get_dirname(path);
    item_t *item = insert_item(link, next, path, NULL);
    if (library->traits & IS_SHARED && !is_system_folder(link, folder))
        insert_item(link, next, "-rpath", folder);
    return item;
}

static void add_library(link_t *link, GList *next, const char *name, bool is_static)
{
    file_t *library = find_library(link, name, is_static);
    if (!library)
        fail("cannot find lib%s%s for %s; install objro for that CPU, or name its folder with -L",
             name, is_static ? ".a" : "", triple(link));
    library->is_ours = true;
    for (guint i = 0; library->members && i < library->members->len; i++) {
        file_t *member = g_array_index(library->members, member_t, i).file;
        if (member) member->is_ours = true;
    }
    insert_library(link, next, library);
}

// The shim hands the runtime the C++ library's exceptions.
static void add_cxx_shim(link_t *link, GList *next)
{
    const item_t *cxx = NULL;
    bool comes_later = false, has_passed = false;
    EACH_ITEM (node, link) {
        has_passed |= node == next;
        if (!is_cxx_library(node->data)) continue;
        cxx = node->data;
        comes_later = has_passed;
    }
    if (!cxx) return;
    insert_item(link, next, "-u", "objro_cxx_shim");
    add_library(link, next, "objro-cxx", true);
    if (!comes_later) insert_item(link, next, cxx->word, NULL);
}

// Nothing refers to a category, so --as-needed would drop a library that holds only those.
static void keep_shared_classes(link_t *link)
{
    EACH_ITEM (node, link) {
        const file_t *file = ((item_t *)node->data)->file;
        if (!file || !(file->traits & IS_SHARED) || !(file->traits & HAS_CLASSES)) continue;
        insert_item(link, node, "--push-state", "--no-as-needed");
        insert_item(link, node->next, "--pop-state", NULL);
    }
}

// clang puts -T and -t last, after the C library. A script may name inputs that need our libraries,
// which in turn need the C library. So those options move up, to the end of the user's inputs.
static void move_scripts_up(link_t *link)
{
    GQueue scripts = G_QUEUE_INIT;
    for (const item_t *last; (last = g_queue_peek_tail(&link->items))->word &&
                             (AFTER(last->word, "-T") || g_str_equal(last->word, "-t"));)
        g_queue_push_head(&scripts, g_queue_pop_tail(&link->items));
    GList *next = first_system_item(link);
    while (scripts.length)
        g_queue_insert_before(&link->items, next, g_queue_pop_head(&scripts));
}

bool needs_runtime(const link_t *link)
{
    return link->names_runtime ||
           link->traits & (NEEDS_PACKING | IS_PACKED | USES_RUNTIME | USES_SWIFT);
}

GList *add_libraries(link_t *link)
{
    keep_shared_classes(link);
    if (!needs_runtime(link)) return NULL;

    bool has_objc = link->traits & (NEEDS_PACKING | IS_PACKED);
    move_scripts_up(link);
    add_library_folders(link);
    GList *next = first_system_item(link);
    const GList *last_of_users = next ? next->prev : link->items.tail;
    const item_t *context = (next ? next : link->items.tail)->data;
    bool is_static = context->is_static || link->wants_static_runtime;
    if (has_objc && link->is_shared) insert_item(link, next, "-z", "nodelete");
    insert_item(link, next, "--push-state", "--no-whole-archive");
    if (has_objc) add_cxx_shim(link, next);
    if (link->traits & USES_SWIFT) {
        insert_item(link, next, "--as-needed", NULL);
        add_library(link, next, "objro-swift", is_static);
    }
    insert_item(link, next, link->names_runtime ? "--no-as-needed" : "--as-needed", NULL);
    // Copies of objc_msgSend's fast path, near enough for a direct call. One has that very name,
    // which a static libobjro must be left to define.
    link->has_own_send = has_objc && !is_static;
    if (link->has_own_send) add_library(link, next, "objro-send", true);
    add_library(link, next, "objro", is_static);
    if (has_objc && is_static) add_library(link, next, "objro-send", true);
    insert_item(link, next, "--pop-state", NULL);
    return last_of_users ? last_of_users->next : link->items.head;
}
