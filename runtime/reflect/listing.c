// Lists of classes and of images. Listing realizes nothing.
#include "runtime/reflect/listing.h"

#include "loader/process/images.h"
#include "runtime/class/hooks.h"
#include "runtime/class/names.h"
#include "runtime/class/record.h"
#include "runtime/class/replaced.h"

#include <stdlib.h>
#include <string.h>

list_t packed_classes(const char *path)
{
    list_t all = {0};
    runtime_start();
    for (uint32_t i = 0, count = LOAD(image_count, ACQUIRE); i < count; i++) {
        const image_t *image = LOAD(images, ACQUIRE)[i];
        const span_t *classes = &image->header->classes;
        if (path && strcmp(image->path, path) != 0) continue;
        // Reading every record would bring the whole section into memory, so most are not read.
        bool reads_records = LOAD(weak_classes_are_absent, RELAXED) ||
                             (any_class_is_replaced() && ro_is_libobjros((void *)image->header));
        for (uint32_t k = 0; k < classes->count; k++) {
            const class_ro_t *ro = reads_records ? span_target(classes, k) : NULL;
            if (!ro || !(class_is_absent(ro) || ro_is_retired(ro)))
                list_add(&all, image_class_object(image, k));
        }
    }
    return all;
}

void list_made_classes(list_t *list)
{
    HOLD(runtime_lock);
    MAP_EACH (entry, &made_classes)
        if (!(class_flags(entry->value) & RW_UNREGISTERED)) list_add(list, entry->value);
}

Class *objc_copyClassList(unsigned *count)
{
    list_t list = packed_classes(NULL);
    list_made_classes(&list);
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

Class *objc_copyClassesForImage(const char *image, unsigned *count)
{
    list_t list = image ? packed_classes(image) : (list_t){0};
    return list_hand_over(&list, count);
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
    const image_t *image = images_find(objro_class_ro(cls));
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
