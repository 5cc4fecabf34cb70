// Lists of classes and of images. Listing realizes nothing.
#include "loader/process/images.h"
#include "runtime/blocks/block.h"
#include "runtime/class/hierarchy.h"
#include "runtime/class/names.h"
#include "runtime/class/realize.h"
#include "runtime/class/swift_name.h"
#include "runtime/process/register.h"
#include "runtime/support/list.h"

#include <dlfcn.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>

// The packed classes in the file at `path`, or in every file if it is null.
static list_t packed_classes(const char *path)
{
    list_t all = {0};
    runtime_start();
    lock_acquire(&runtime_lock);
    for (uint32_t i = 0; i < image_count; i++) {
        if (path && strcmp(images[i]->path, path) != 0) continue;
        for (uint32_t k = 0; k < images[i]->header->classes.count; k++)
            list_add(&all, image_class_object(images[i], k));
    }
    lock_release(&runtime_lock);
    if (!LOAD(weak_classes_are_absent, RELAXED)) return all;

    uint32_t present = 0;
    for (uint32_t i = 0; i < all.count; i++)
        if (!class_is_absent(objro_class_ro(all.items[i]))) all.items[present++] = all.items[i];
    all.count = present;
    return all;
}

static void add_made_classes(list_t *list)
{
    HOLD(runtime_lock);
    MAP_EACH (entry, &made_classes)
        if (!(class_flags(entry->value) & RW_UNREGISTERED)) list_add(list, entry->value);
}

Class *objc_copyClassList(unsigned *count)
{
    list_t list = packed_classes(NULL);
    add_made_classes(&list);
    return list_hand_over(&list, count);
}

int objc_getClassList(Class *buffer, int capacity)
{
    unsigned count;
    Class *classes = objc_copyClassList(&count);
    for (int i = 0; buffer && i < capacity && (unsigned)i < count; i++)
        buffer[i] = classes[i];
    free(classes);
    return count;
}

static bool has_prefix(Class cls, const char *prefix)
{
    const char *name = rel_follow(&objro_class_ro(cls)->name);
    char *demangled = swift_name_demangle(name, SWIFT_CLASS);
    bool has = strncmp(demangled ? demangled : name, prefix, strlen(prefix)) == 0;
    free(demangled);
    return has;
}

static bool matches(Class cls, const char *prefix, Protocol *protocol, Class ancestor)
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
        add_made_classes(&list);
    } else {
        const char *path = file_path(image ? image : (char *)__builtin_return_address(0) - 1);
        struct link_map *handle;
        if (!path && image && dlinfo((void *)image, RTLD_DI_LINKMAP, &handle) == 0)
            path = file_path(handle->l_ld);
        if (path) list = packed_classes(path);
    }
    BOOL stop = NO;
    for (uint32_t i = 0; i < list.count && !stop; i++)
        if (matches(list.items[i], prefix, protocol, ancestor))
            ((void (*)(void *, Class, BOOL *))((block_t *)block)->invoke)(block, list.items[i],
                                                                          &stop);
}

const char **objc_copyClassNamesForImage(const char *image, unsigned *count)
{
    list_t list = image ? packed_classes(image) : (list_t){0};
    for (uint32_t i = 0; i < list.count; i++)
        list.items[i] = (void *)class_getName(list.items[i]);
    return list_hand_over(&list, count);
}

const char **objc_copyImageNames(unsigned *count)
{
    list_t list = {0};
    runtime_start();
    HOLD(runtime_lock);
    for (uint32_t i = 0; i < image_count; i++)
        if (i == 0 || images[i]->path != images[i - 1]->path) list_add(&list, images[i]->path);
    return list_hand_over(&list, count);
}

static BOOL packed_image_name(Class cls, const char **name)
{
    const class_ro_t *ro = objro_class_ro(cls);
    HOLD(runtime_lock);
    const image_t *image = images_find(ro);
    *name = image ? image->path : NULL;
    return image != NULL;
}
static objc_hook_getImageName image_name_hook = packed_image_name;

const char *class_getImageName(Class cls)
{
    const char *name;
    return cls && LOAD(image_name_hook, ACQUIRE)(cls, &name) ? name : NULL;
}

void objc_setHook_getImageName(objc_hook_getImageName hook, objc_hook_getImageName *previous)
{
    HOLD(runtime_lock);
    *previous = image_name_hook; // before the hook can run
    STORE(image_name_hook, hook, RELEASE);
}
