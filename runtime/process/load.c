// Calls +load methods. No lock is held here: the dynamic linker already runs one dlopen's
// constructors at a time.
#include "runtime/process/load.h"

#include "runtime/class/method.h"
#include "runtime/class/realize.h"
#include "runtime/class/selector.h"
#include "runtime/support/list.h"

#include <objro/category.h>
#include <objro/spi.h>
#include <stdlib.h>

// The headers of the images that this thread is loading.
static THREAD_LOCAL list_t *queue;

// Categories with a +load whose class has not arrived.
static list_t waiting;

// Straight from the list, so that it is not inherited, overridden, or a cause of +initialize.
static void call_load(Class cls, const span_t *class_methods)
{
    Method method = methods_search(class_methods, sels.load);
    if (method) ((void (*)(Class, SEL))method_getImplementation(method))(cls, sels.load);
}

static void load_class(Class cls)
{
    if (!cls || class_flags(cls) & RW_LOADED) return;
    class_set_flags(cls, RW_LOADED);
    load_class(class_superclass(cls));
    call_load(cls, &ro_pair(class_ro(cls))->meta.methods);
}

static void load_classes(const header_t *header)
{
    SPAN_EACH (class_pair_t, pair, &header->load_classes)
        load_class(class_realize(ro_object(&pair->cls)));
}

static void load_category(const category_t *category)
{
    Class cls = class_realize(category_getClass((Category)category));
    load_class(cls);
    if (cls)
        call_load(cls, &category->methods[SIDE_CLASS]);
    else
        list_add(&waiting, category);
}

static void load_categories(const header_t *header)
{
    list_t earlier = waiting;
    waiting = (list_t){0};
    for (uint32_t i = 0; i < earlier.count; i++)
        load_category(earlier.items[i]);
    free(earlier.items);
    SPAN_EACH (category_t, category, &header->load_categories)
        load_category(category);
}

typedef struct {
    list_t images, *outer;
} loading_t;

static void end_loading(const loading_t *loading)
{
    free(loading->images.items);
    queue = loading->outer;
}

static bool is_gnusteps(Class cls)
{
    return class_realize(cls) && class_flags(cls) & RW_GNUSTEP;
}

// GNUstep expects a bundle's +load methods to have run by the time that it has loaded it.
static bool loads_at_once(const header_t *header)
{
    SPAN_EACH (class_pair_t, pair, &header->load_classes)
        if (is_gnusteps(ro_object(&pair->cls))) return true;
    SPAN_EACH (category_t, category, &header->load_categories)
        if (is_gnusteps(category_getClass((Category)category))) return true;
    return false;
}

void load_image_classes(const header_t *header)
{
    if (!header->load_classes.count && !header->load_categories.count && !waiting.count) return;
    if (queue && !loads_at_once(header)) {
        list_add(queue, header);
        return;
    }
    __attribute__((cleanup(end_loading))) loading_t loading = {.outer = queue};
    list_t *own = queue = &loading.images;
    list_add(own, header);
    void *pool = objc_autoreleasePoolPush();
    for (uint32_t classes_done = 0, done = 0; done < own->count; done++) {
        while (classes_done < own->count)
            load_classes(own->items[classes_done++]);
        load_categories(own->items[done]);
    }
    objc_autoreleasePoolPop(pool);
}
