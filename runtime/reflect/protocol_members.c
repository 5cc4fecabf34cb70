// What a protocol declares: its methods, properties and included protocols.
#include "runtime/reflect/property.h"
#include "runtime/reflect/protocol.h"
#include "runtime/support/memory.h"

#include <objro/spi.h>

typedef struct objc_method_description description_t;

// A search of a protocol and of those that it includes: first the question, and then the answer.
typedef struct {
    bool required;
    int side;
    SEL sel;
    const char *property_name;
    description_t method;
    const char *extended_types;
    property_t *property;
} query_t;

static list_t included_protocols(const protocol_object_t *protocol)
{
    list_t list = {0};
    protocols_list(&list, &protocol->ro->protocols);
    for (uint32_t i = 0; protocol->added && i < protocol->added->protocols.count; i++)
        list_add(&list, protocol->added->protocols.items[i]);
    return list;
}

// Sets query->method and query->extended_types to method number `index`, if there is one.
static bool read_method(const protocol_object_t *protocol, uint32_t index, query_t *query)
{
    if (protocol->added) {
        const struct added_members *added = protocol->added;
        const list_t *list = &(query->required ? added->required : added->optional)[query->side];
        if (index >= list->count) return false;
        query->method = *(description_t *)list->items[index];
        query->extended_types = NULL;
        return true;
    }
    const span_t *span =
        &(query->required ? protocol->ro->required : protocol->ro->optional)[query->side];
    if (index >= span->count) return false;
    const protocol_method_t *method = (protocol_method_t *)span_items(span) + index;
    query->method = (description_t){(SEL)method->sel, rel_follow(&method->types)};
    query->extended_types = rel_follow(&method->extended_types);
    return true;
}

static bool has_method(const protocol_object_t *protocol, query_t *query)
{
    for (uint32_t i = 0; read_method(protocol, i, query); i++)
        if (query->method.name == query->sel) return true;
    return false;
}

static const added_properties_t *added_properties(const protocol_object_t *protocol, bool required,
                                                  int side)
{
    const struct added_members *added = protocol->added;
    return added ? &(required ? added->properties : added->optional_properties)[side] : NULL;
}

static bool has_property(const protocol_object_t *protocol, query_t *query)
{
    const char *name = query->property_name;
    // clang records every property as required.
    if (query->required)
        query->property = properties_find(&protocol->ro->properties[query->side], name);
    if (!query->property)
        query->property =
            properties_find_added(added_properties(protocol, query->required, query->side), name);
    return query->property;
}

static bool search_protocols(const protocol_object_t *protocol,
                             bool (*has)(const protocol_object_t *, query_t *), query_t *query)
{
    if (has(protocol, query)) return true;
    list_t included = included_protocols(protocol);
    bool found = false;
    for (uint32_t i = 0; i < included.count && !found; i++)
        found = search_protocols(included.items[i], has, query);
    free(included.items);
    return found;
}

static query_t find_method(Protocol *protocol, SEL name, BOOL required, BOOL instance)
{
    query_t query = {required, side_of(instance), .sel = name};
    HOLD(runtime_lock);
    return protocol && search_protocols((protocol_object_t *)protocol, has_method, &query)
               ? query
               : (query_t){0};
}

description_t protocol_getMethodDescription(Protocol *protocol, SEL name, BOOL required,
                                            BOOL instance)
{
    return find_method(protocol, name, required, instance).method;
}

const char *_protocol_getMethodTypeEncoding(Protocol *protocol, SEL name, BOOL required,
                                            BOOL instance)
{
    return find_method(protocol, name, required, instance).extended_types;
}

description_t *protocol_copyMethodDescriptionList(Protocol *handle, BOOL required, BOOL instance,
                                                  unsigned *count)
{
    const protocol_object_t *protocol = (protocol_object_t *)handle;
    query_t query = {required, .side = side_of(instance)};
    HOLD(runtime_lock);
    uint32_t total = 0;
    while (protocol && read_method(protocol, total, &query))
        total++;
    if (count) *count = total;
    description_t *list = total ? must_calloc((size_t)total + 1, sizeof *list) : NULL;
    for (uint32_t i = 0; i < total && read_method(protocol, i, &query); i++)
        list[i] = query.method;
    return list;
}

objc_property_t protocol_getProperty(Protocol *protocol, const char *name, BOOL required,
                                     BOOL instance)
{
    if (!protocol || !name) return NULL;
    query_t query = {required, .side = side_of(instance), .property_name = name};
    HOLD(runtime_lock);
    search_protocols((protocol_object_t *)protocol, has_property, &query);
    return query.property;
}

objc_property_t *protocol_copyPropertyList2(Protocol *handle, unsigned *count, BOOL required,
                                            BOOL instance)
{
    const protocol_object_t *protocol = (protocol_object_t *)handle;
    list_t list = {0};
    if (protocol) {
        HOLD(runtime_lock);
        if (required) properties_list(&list, &protocol->ro->properties[side_of(instance)], NULL);
        properties_list_added(&list, added_properties(protocol, required, side_of(instance)));
    }
    return list_hand_over(&list, count);
}

objc_property_t *protocol_copyPropertyList(Protocol *protocol, unsigned *count)
{
    return protocol_copyPropertyList2(protocol, count, YES, YES);
}

Protocol **protocol_copyProtocolList(Protocol *protocol, unsigned *count)
{
    HOLD(runtime_lock);
    list_t list = protocol ? included_protocols((protocol_object_t *)protocol) : (list_t){0};
    return list_hand_over(&list, count);
}
