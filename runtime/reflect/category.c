// Lists a class's categories and their members: <objro/category.h>.
#include "runtime/class/category.h"

#include "loader/format/hash.h"
#include "loader/process/names.h"
#include "runtime/class/ext.h"
#include "runtime/class/method.h"
#include "runtime/class/realize.h"
#include "runtime/reflect/protocol.h"

#include <objro/category.h>

static void list_folded(list_t *list, Class cls)
{
    const image_t *image = images_find(cls);
    if (!image) return;
    table_probe_t probe =
        table_probe(&image->header->tables[TABLE_CATEGORIES], name_hash(class_ro_name(cls)));
    for (const slot_t *slot; (slot = table_next(&probe));) {
        const category_t *category = rel_follow(&slot->record);
        if (category->flags & CATEGORY_FOLDED && class_ref_resolve(&category->cls) == cls)
            list_add(list, category);
    }
}

Category *class_copyCategoryList(Class cls, unsigned *count)
{
    list_t list = {0};
    if (class_realize(cls)) {
        HOLD(runtime_lock);
        cls = class_nonmeta(cls);
        list_folded(&list, cls);
        const class_rw_ext_t *ext = class_ext(cls);
        for (uint32_t i = 0; ext && i < ext->categories.count; i++)
            list_add(&list, ext->categories.items[i]);
    }
    return list_hand_over(&list, count);
}

const char *category_getName(Category category)
{
    return category ? rel_follow(&category->name) : NULL;
}

Class category_getClass(Category category)
{
    HOLD(runtime_lock);
    return category ? category_class(category) : Nil;
}

// A folded method is in two lists. The class's copy is the one that can be swizzled.
static Method folded_copy(const category_t *category, int side, Method method)
{
    const class_pair_t *pair = class_ref_local(&category->cls);
    Method copy = methods_search(side == SIDE_CLASS ? &pair->meta.methods : &pair->cls.methods,
                                 (SEL)method->sel);
    while (rel_follow(&copy->imp) != rel_follow(&method->imp))
        copy++;
    return copy;
}

Method *category_copyMethodList(Category category, BOOL instanceMethods, unsigned *count)
{
    list_t list = {0};
    int side = side_of(instanceMethods);
    for (uint32_t i = 0; category && i < category->methods[side].count; i++) {
        Method method = (Method)span_items(&category->methods[side]) + i;
        list_add(&list,
                 category->flags & CATEGORY_FOLDED ? folded_copy(category, side, method) : method);
    }
    return list_hand_over(&list, count);
}

Protocol **category_copyProtocolList(Category category, unsigned *count)
{
    list_t list = {0};
    if (category) {
        HOLD(runtime_lock);
        protocols_list(&list, &category->protocols);
    }
    return list_hand_over(&list, count);
}
