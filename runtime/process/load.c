// No lock is held here: the dynamic linker already runs one dlopen's constructors at a time.
#include "runtime/process/load.h"

#include "runtime/class/method.h"
#include "runtime/class/realize.h"
#include "runtime/dispatch/selector.h"
#include "runtime/support/list.h"
#include "runtime/support/thread.h"

#include <objro/spi.h>
#include <stdlib.h>

// The headers of the images that this thread is loading.
static THREAD_LOCAL list_t *queue;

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
    call_load(cls, &class_ro(cls->isa)->methods);
}

static void load_classes(const header_t *header)
{
    SPAN_EACH (class_pair_t, pair, &header->load_classes)
        load_class(class_realize(ro_object(&pair->cls)));
}

static void load_categories(const header_t *header)
{
    SPAN_EACH (category_t, category, &header->load_categories) {
        Class cls = class_realize(class_ref_resolve(&category->cls));
        load_class(cls);
        if (cls) call_load(cls, &category->methods[SIDE_CLASS]);
    }
}

static void end_queue(const list_t *own)
{
    free(own->items);
    queue = NULL;
}

void load_image_classes(const header_t *header)
{
    if (!header->load_classes.count && !header->load_categories.count) return;
    if (queue) {
        list_add(queue, header);
        return;
    }
    __attribute__((cleanup(end_queue))) list_t own = {0};
    list_add(queue = &own, header);
    void *pool = objc_autoreleasePoolPush();
    for (uint32_t classes_done = 0, done = 0; done < own.count; done++) {
        while (classes_done < own.count)
            load_classes(own.items[classes_done++]);
        load_categories(own.items[done]);
    }
    objc_autoreleasePoolPop(pool);
}
