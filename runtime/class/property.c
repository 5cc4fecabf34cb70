#include "runtime/class/property.h"

#include "runtime/class/members.h"
#include "runtime/class/realize.h"
#include "runtime/encoding/attributes.h"

#include <stdlib.h>
#include <string.h>

static property_t *property_of_text(const char *name, const char *joined)
{
    property_t *property = must_calloc(1, sizeof *property + strlen(name) + strlen(joined) + 2);
    char *first = (char *)(property + 1), *second = stpcpy(first, name) + 1;
    strcpy(second, joined);
    rel_point(&property->name, first);
    rel_point(&property->attributes, second);
    return property;
}

property_t *property_make(const char *name, const objc_property_attribute_t *attributes,
                          unsigned count)
{
    char *joined = attributes_join(attributes, count);
    property_t *property = property_of_text(name, joined);
    free(joined);
    return property;
}

const char *property_getName(objc_property_t property)
{
    return property ? rel_follow(&property->name) : NULL;
}

const char *property_getAttributes(objc_property_t property)
{
    return property ? rel_follow(&property->attributes) : NULL;
}

property_t *properties_find(const span_t *packed, const char *name)
{
    property_t *items = span_items(packed);
    for (uint32_t i = 0; i < packed->count; i++)
        if (strcmp(rel_follow(&items[i].name), name) == 0) return &items[i];
    return NULL;
}

property_t *properties_find_added(const list_t *added, const char *name)
{
    for (uint32_t i = added ? added->count : 0; i--;)
        if (strcmp(property_getName(added->items[i]), name) == 0) return added->items[i];
    return NULL;
}

void properties_list(list_t *list, const span_t *packed, const list_t *added)
{
    property_t *items = span_items(packed);
    for (uint32_t i = 0; i < packed->count; i++)
        if (!properties_find_added(added, rel_follow(&items[i].name))) list_add(list, &items[i]);
}

void properties_list_added(list_t *list, const list_t *added)
{
    for (uint32_t i = 0; added && i < added->count; i++)
        if (properties_find_added(added, property_getName(added->items[i])) == added->items[i])
            list_add(list, added->items[i]);
}

static const list_t *added_properties(Class cls)
{
    return class_ext(cls) ? &class_ext(cls)->properties : NULL;
}

static property_t *property_of_class(Class cls, const char *name)
{
    property_t *property = properties_find_added(added_properties(cls), name);
    members_t members;
    MEMBERS_EACH (members, cls)
        if (!property) property = properties_find(members.properties, name);
    return property;
}

static property_t *property_inherited(Class cls, const char *name)
{
    property_t *property = NULL;
    for (; cls && !property; cls = cls->superclass)
        property = property_of_class(cls, name);
    return property;
}

objc_property_t class_getProperty(Class cls, const char *name)
{
    if (!name || !class_realize(cls)) return NULL;
    HOLD(runtime_lock);
    return property_inherited(cls, name);
}

objc_property_t *class_copyPropertyList(Class cls, unsigned *count)
{
    list_t list = {0};
    if (class_realize(cls)) {
        HOLD(runtime_lock);
        properties_list_added(&list, added_properties(cls));
        members_t members;
        MEMBERS_EACH (members, cls)
            properties_list(&list, members.properties, added_properties(cls));
    }
    return list_hand_over(&list, count);
}

// Callers may hold a replaced property, so it is kept, and serves again if it comes back.
static void add_or_revive(list_t *added, property_t *property)
{
    for (uint32_t i = 0; i < added->count; i++) {
        property_t *old = added->items[i];
        if (strcmp(property_getName(old), property_getName(property)) != 0 ||
            strcmp(property_getAttributes(old), property_getAttributes(property)) != 0)
            continue;
        memmove(&added->items[i], &added->items[i + 1], (--added->count - i) * sizeof old);
        free(property);
        property = old;
        break;
    }
    list_add(added, property);
}

void properties_override(list_t *added, const span_t *packed)
{
    property_t *items = span_items(packed);
    for (uint32_t i = 0; added->count && i < packed->count; i++) {
        const char *name = property_getName(&items[i]);
        if (properties_find_added(added, name))
            add_or_revive(added, property_of_text(name, property_getAttributes(&items[i])));
    }
}

static BOOL add_property(Class cls, const char *name, const objc_property_attribute_t *attributes,
                         unsigned count, bool replace)
{
    if (!name || !class_realize(cls)) return NO;
    HOLD(runtime_lock);
    if (!replace && property_of_class(cls, name)) return NO;
    add_or_revive(&class_extend(cls, EXTENDED_BY_PROPERTY)->properties,
                  property_make(name, attributes, count));
    return YES;
}

BOOL class_addProperty(Class cls, const char *name, const objc_property_attribute_t *attributes,
                       unsigned count)
{
    return add_property(cls, name, attributes, count, false);
}

void class_replaceProperty(Class cls, const char *name, const objc_property_attribute_t *attributes,
                           unsigned count)
{
    add_property(cls, name, attributes, count, true);
}
