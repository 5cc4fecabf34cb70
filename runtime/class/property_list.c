// Searches and merges lists of properties.
#include "runtime/class/property_list.h"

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

property_t *properties_find_added(const list_t *added, const char *name)
{
    for (uint32_t i = added ? added->count : 0; i--;)
        if (strcmp(name_of(added->items[i]), name) == 0) return added->items[i];
    return NULL;
}

void properties_list(list_t *list, const span_t *packed, const list_t *added)
{
    property_t *items = span_items(packed);
    for (uint32_t i = 0; i < packed->count; i++)
        if (!properties_find_added(added, name_of(&items[i]))) list_add(list, &items[i]);
}

void properties_list_added(list_t *list, const list_t *added)
{
    for (uint32_t i = 0; added && i < added->count; i++)
        if (properties_find_added(added, name_of(added->items[i])) == added->items[i])
            list_add(list, added->items[i]);
}

// Callers may hold a replaced property, so it is kept, and serves again if it comes back.
void properties_add(list_t *added, property_t *property)
{
    for (uint32_t i = 0; i < added->count; i++) {
        property_t *old = added->items[i];
        if (strcmp(name_of(old), name_of(property)) != 0 ||
            strcmp(attributes_of(old), attributes_of(property)) != 0)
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
    for (uint32_t i = 0; added->count && i < packed->count; i++)
        if (properties_find_added(added, name_of(&items[i])))
            properties_add(added, property_of_text(name_of(&items[i]), attributes_of(&items[i])));
}
