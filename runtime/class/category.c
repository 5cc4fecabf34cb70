// Attaching a category extends its class, and puts its methods ahead of those already there.
#include "runtime/class/category.h"

#include "loader/format/hash.h"
#include "loader/process/names.h"
#include "runtime/class/change.h"
#include "runtime/class/ext.h"
#include "runtime/class/property_list.h"
#include "runtime/class/record.h"
#include "runtime/class/replaced.h"

#include <stdlib.h>

static bool any_unfolded;

Class category_class(const category_t *category)
{
    Class cls = class_ref_resolve(&category->cls);
    if (likely(cls)) return cls;
    const char *name = class_ref_name(&category->cls);
    const class_ro_t *ro = names_find(TABLE_CLASSES, name, name_hash(name));
    return ro ? ro_object(ro_replacement(ro)) : Nil;
}

static void attach_side(Class cls, const category_t *category, int side)
{
    const span_t *methods = &category->methods[side];
    bool empty = !methods->count && !category->properties[side].count && !category->protocols.count;
    if (empty && side == SIDE_CLASS) return;
    class_rw_ext_t *ext = class_extend(cls, EXTENDED_BY_CATEGORY);
    list_add(&ext->categories, category);
    properties_override(&ext->properties, &category->properties[side]);
    // Backwards, since among methods of one name the first must win.
    for (uint32_t i = methods->count; i--;)
        method_install(cls, (Method)span_items(methods) + i);
}

static void attach_category(Class cls, const category_t *category)
{
    attach_side(cls, category, SIDE_INSTANCE);
    attach_side(class_own_meta(cls), category, SIDE_CLASS);
}

// By image, and then in link order, which is the order of an image's records.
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
    name_search_t search = names_search(TABLE_CATEGORIES, name_hash(class_ro_name(cls)));
    for (const category_t *category; (category = names_next(&search));)
        if (!(category->flags & CATEGORY_FOLDED) && category_class(category) == cls)
            list_add(&found, category);
    if (!found.count) return;
    qsort(found.items, found.count, sizeof *found.items, compare_precedence);
    for (uint32_t i = 0; i < found.count; i++)
        attach_category(cls, found.items[i]);
    free(found.items);
}

void categories_attach_image(const header_t *header)
{
    SPAN_EACH (category_t, category, &header->unfolded_categories) {
        any_unfolded = true;
        Class cls = category_class(category);
        if (cls && class_is_realized(cls)) attach_category(cls, category);
    }
}
