// objc_enumerateClasses, the one listing call that takes a block.
#include "loader/process/scan.h"
#include "runtime/blocks/block.h"
#include "runtime/class/record.h"
#include "runtime/class/swift_name.h"
#include "runtime/reflect/hierarchy.h"
#include "runtime/reflect/listing.h"
#include "runtime/support/memory.h"

#include <dlfcn.h>
#include <link.h>

// The path of the file that holds the address, if it has an image; else null.
static const char *path_of_file(const void *address)
{
    scan_t found;
    if (!scan_files((scan_mark_t){0}, address, &found)) out_of_memory();
    const char *path = found.count ? found.images[0].path : NULL;
    free(found.images);
    return path;
}

// Unlike class_getName, this does not extend a Swift class.
static bool has_prefix(Class cls, const char *prefix)
{
    const char *name = rel_follow(&objro_class_ro(cls)->name);
    char *demangled = swift_name_demangle(name);
    bool has = strncmp(demangled ? demangled : name, prefix, strlen(prefix)) == 0;
    free(demangled);
    return has;
}

static bool passes_filters(Class cls, const char *prefix, Protocol *protocol, Class ancestor)
{
    if (prefix && !has_prefix(cls, prefix)) return false;
    if (ancestor && !class_is_or_inherits(class_getSuperclass(cls), ancestor)) return false;
    return !protocol || class_inherits_protocol(cls, protocol);
}

static void free_items(const list_t *list)
{
    free(list->items);
}

void objc_enumerateClasses(const void *image, const char *prefix, Protocol *protocol,
                           Class ancestor, void *block)
{
    __attribute__((cleanup(free_items))) list_t list = {0};
    if (image == OBJC_DYNAMIC_CLASSES) {
        list_made_classes(&list);
    } else {
        // The header forbids tail calls, so the return address is in the caller.
        const char *path = path_of_file(image ? image : (char *)__builtin_return_address(0) - 1);
        struct link_map *handle;
        if (!path && image && dlinfo((void *)image, RTLD_DI_LINKMAP, &handle) == 0)
            path = path_of_file(handle->l_ld);
        if (path) list = packed_classes(path);
    }
    BOOL stop = NO;
    for (uint32_t i = 0; i < list.count && !stop; i++)
        if (passes_filters(list.items[i], prefix, protocol, ancestor))
            ((void (*)(void *, Class, BOOL *))((block_t *)block)->invoke)(block, list.items[i],
                                                                          &stop);
}
