// Attaching categories, and listing them.
#include "runtime/class/category.h"

#include "loader/format/hash.h"
#include "loader/process/names.h"
#include "runtime/class/ext.h"
#include "runtime/class/method.h"
#include "runtime/class/property.h"
#include "runtime/class/realize.h"
#include "runtime/dispatch/invalidate.h"
#include "runtime/protocol/protocol.h"

#include <objro/category.h>
#include <stdlib.h>

static bool any_unfolded;

static void attach_side(Class cls, const category_t *category, int side)
{
    const span_t *methods = &category->methods[side];
    bool empty = !methods->count && !category->properties[side].count && !category->protocols.count;
    if (empty && side == SIDE_CLASS) return;
    class_rw_ext_t *ext = class_extend(cls, EXTENDED_BY_CATEGORY);
    list_add(&ext->categories, category);
    properties_override(&ext->properties, &category->properties[side]);
    Method items = span_items(methods);
    uint32_t cached = 0;
    SEL last = NULL;
    for (uint32_t i = methods->count; i--;) {
        if (!method_install(cls, &items[i])) continue;
        cached++;
        last = (SEL)items[i].sel;
    }
    if (cached) invalidate_tree(cls, cached == 1 ? last : NULL);
}

static void attach(Class cls, const category_t *category)
{
    attach_side(cls, category, SIDE_INSTANCE);
    attach_side(cls->isa, category, SIDE_CLASS);
}

// An image's records ascend in link order.
static int compare_precedence(const void *first, const void *second)
{
    const char *one = *(char *const *)first, *other = *(char *const *)second;
    uint32_t rank = images_find(one)->rank, other_rank = images_find(other)->rank;
    return rank != other_rank ? (rank > other_rank) - (rank < other_rank)
                              : (one > other) - (one < other);
}

void categories_attach_all(Class cls)
{
    if (!any_unfolded) return;
    list_t found = {0};
    name_search_t search =
        names_search(TABLE_CATEGORIES, name_hash(rel_follow(&class_ro(cls)->name)));
    for (const category_t *category; (category = names_next(&search));)
        if (!(category->flags & CATEGORY_FOLDED) && class_ref_resolve(&category->cls) == cls)
            list_add(&found, category);
    if (!found.count) return;
    qsort(found.items, found.count, sizeof *found.items, compare_precedence);
    for (uint32_t i = 0; i < found.count; i++)
        attach(cls, found.items[i]);
    free(found.items);
}

void categories_attach_image(const header_t *header)
{
    SPAN_EACH (category_t, category, &header->unfolded_categories) {
        any_unfolded = true;
        Class cls = class_ref_resolve(&category->cls);
        if (cls && class_is_realized(cls)) attach(cls, category);
    }
}

static void list_folded(list_t *list, Class cls)
{
    const image_t *image = images_find(cls);
    if (!image) return;
    uint32_t hash = name_hash(rel_follow(&class_ro(cls)->name));
    table_probe_t probe = table_probe(&image->header->tables[TABLE_CATEGORIES], hash);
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
    return category ? class_ref_resolve(&category->cls) : Nil;
}

// A folded method is in two lists. The class's copy is the one that can be swizzled.
static Method folded_copy(Class cls, Method method)
{
    Method copy = methods_search(&class_ro(cls)->methods, (SEL)method->sel);
    while (rel_follow(&copy->imp) != rel_follow(&method->imp))
        copy++;
    return copy;
}

Method *category_copyMethodList(Category category, BOOL instanceMethods, unsigned *count)
{
    list_t list = {0};
    if (!category) return list_hand_over(&list, count);
    Class cls = category_getClass(category);
    const span_t *methods = &category->methods[side_of(instanceMethods)];
    for (uint32_t i = 0; i < methods->count; i++) {
        Method method = (Method)span_items(methods) + i;
        if (category->flags & CATEGORY_FOLDED)
            method = folded_copy(instanceMethods ? cls : cls->isa, method);
        list_add(&list, method);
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
