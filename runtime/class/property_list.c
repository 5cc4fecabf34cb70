// Searches and merges lists of properties.
#include "runtime/class/property_list.h"

#include "loader/format/hash.h"
#include "runtime/support/memory.h"

static const char *name_of(const property_t *property)
{
    return rel_target(&property->name);
}

static const char *attributes_of(const property_t *property)
{
    return rel_target(&property->attributes);
}

property_t *property_of_text(const char *name, const char *attributes)
{
    property_t *property = must_calloc(1, sizeof *property + strlen(name) + strlen(attributes) + 2);
    char *first = (char *)(property + 1), *second = stpcpy(first, name) + 1;
    strcpy(second, attributes);
    rel_point(&property->name, first);
    rel_point(&property->attributes, second);
    return property;
}

size_t property_size(const property_t *property)
{
    return sizeof *property + strlen(name_of(property)) + strlen(attributes_of(property)) + 2;
}

property_t *properties_find(const span_t *packed, const char *name)
{
    property_t *items = span_items(packed);
    for (uint32_t i = 0; i < packed->count; i++)
        if (strcmp(name_of(&items[i]), name) == 0) return &items[i];
    return NULL;
}

property_t *properties_find_added(const added_properties_t *added, const char *name)
{
    property_t *property = added ? map_get(&added->index, name_hash(name)) : NULL;
    if (property && strcmp(name_of(property), name) != 0)
        fatal("property names %s and %s have the same hash", name, name_of(property));
    return property;
}

void properties_list(list_t *list, const span_t *packed, const added_properties_t *added)
{
    property_t *items = span_items(packed);
    for (uint32_t i = 0; i < packed->count; i++)
        if (!properties_find_added(added, name_of(&items[i]))) list_add(list, &items[i]);
}

void properties_list_added(list_t *list, const added_properties_t *added)
{
    for (uint32_t i = 0; added && i < added->all.count; i++)
        if (properties_find_added(added, name_of(added->all.items[i])) == added->all.items[i])
            list_add(list, added->all.items[i]);
}

void properties_add(added_properties_t *added, property_t *property)
{
    uint64_t name = name_hash(name_of(property));
    uint64_t whole = spread(name) + name_hash(attributes_of(property));
    property_t *old = map_get(&added->index, whole);
    if (old && strcmp(attributes_of(old), attributes_of(property)) == 0) {
        free(property);
        property = old;
    } else {
        list_add(&added->all, property);
        map_put(&added->index, whole, property);
    }
    map_put(&added->index, name, property);
}

void properties_override(added_properties_t *added, const span_t *packed)
{
    property_t *items = span_items(packed);
    for (uint32_t i = 0; added->all.count && i < packed->count; i++)
        if (properties_find_added(added, name_of(&items[i])))
            properties_add(added, property_of_text(name_of(&items[i]), attributes_of(&items[i])));
}
