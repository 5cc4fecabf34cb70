// Protocols by name: their identity, and making them at run time.
#include "runtime/reflect/protocol.h"

#include "loader/format/hash.h"
#include "loader/process/names.h"
#include "runtime/class/hooks.h"
#include "runtime/class/swift_name.h"
#include "runtime/reflect/property.h"
#include "runtime/support/map.h"
#include "runtime/support/memory.h"

static map_t objects; // by hash
static list_t made;

static protocol_object_t *existing_protocol(const char *name, uint64_t hash)
{
    protocol_object_t *protocol = map_get(&objects, hash);
    if (protocol && strcmp(protocol->name, name) != 0)
        fatal("protocol names %s and %s have the same hash", name, protocol->name);
    return protocol;
}

static protocol_object_t *create_protocol(const char *name, uint64_t hash, const protocol_t *ro)
{
    protocol_object_t *protocol = must_calloc(1, sizeof *protocol);
    const char *demangled = swift_name_demangle(name);
    *protocol =
        (protocol_object_t){&Protocol_class, hash, name, demangled ? demangled : name, .ro = ro};
    return protocol;
}

static protocol_object_t *find_protocol(const char *name, uint64_t hash)
{
    assert_locked(runtime_lock);
    protocol_object_t *protocol = existing_protocol(name, hash);
    const protocol_t *ro = protocol ? NULL : names_find(TABLE_PROTOCOLS, name, hash);
    if (ro) map_put(&objects, hash, protocol = create_protocol(rel_follow(&ro->name), hash, ro));
    return protocol;
}

Protocol *protocol_object(const protocol_t *ro)
{
    return (Protocol *)find_protocol(rel_follow(&ro->name), ro->hash);
}

void protocols_list(list_t *list, const span_t *protocols)
{
    SPAN_EACH (protocol_t, ro, protocols)
        list_add(list, protocol_object(ro));
}

static void *protocol_named(const char *name)
{
    return find_protocol(name, name_hash(name));
}

Protocol *objc_getProtocol(const char *name)
{
    if (!name) return NULL;
    runtime_start();
    HOLD(runtime_lock);
    return protocol_named(name) ?: swift_name_find(name, RUNTIME_NAME_PROTOCOL, protocol_named);
}

Protocol **objc_copyProtocolList(unsigned *count)
{
    runtime_start();
    HOLD(runtime_lock);
    for (uint32_t i = 0; i < image_count; i++)
        SPAN_EACH (protocol_t, ro, &images[i]->header->protocols)
            protocol_object(ro);
    list_t list = {0};
    MAP_EACH (entry, &objects)
        list_add(&list, entry->value);
    return list_hand_over(&list, count);
}

const char *protocol_getName(Protocol *protocol)
{
    return protocol ? ((protocol_object_t *)protocol)->shown : "nil";
}

BOOL protocol_isEqual(Protocol *protocol, Protocol *other)
{
    return protocol == other;
}

Protocol *objc_allocateProtocol(const char *name)
{
    static const protocol_t empty;
    if (!name || objc_getProtocol(name)) return NULL;
    protocol_object_t *protocol =
        create_protocol(must_strndup(name, strlen(name)), name_hash(name), &empty);
    protocol->added = must_calloc(1, sizeof *protocol->added);
    protocol->unregistered = true;
    HOLD(runtime_lock);
    list_add(&made, protocol); // so that one never registered is not reported as a leak
    return (Protocol *)protocol;
}

// The members to add to, or null with a warning.
static struct added_members *open_members(Protocol *handle, const char *caller)
{
    protocol_object_t *protocol = (protocol_object_t *)handle;
    if (!protocol) return NULL;
    if (!protocol->unregistered) inform("%s: %s is already registered", caller, protocol->shown);
    return protocol->unregistered ? protocol->added : NULL;
}

void objc_registerProtocol(Protocol *handle)
{
    HOLD(runtime_lock);
    if (!open_members(handle, __func__)) return;
    protocol_object_t *protocol = (protocol_object_t *)handle;
    protocol->unregistered = false;
    if (!find_protocol(protocol->name, protocol->hash)) map_put(&objects, protocol->hash, protocol);
}

void protocol_addProtocol(Protocol *protocol, Protocol *included)
{
    HOLD(runtime_lock);
    struct added_members *members = open_members(protocol, __func__);
    if (!members || !included) return;
    // This also keeps cycles out.
    if (((protocol_object_t *)included)->unregistered)
        inform("%s: %s is not registered yet", __func__, protocol_getName(included));
    else
        list_add(&members->protocols, included);
}

void protocol_addMethodDescription(Protocol *protocol, SEL name, const char *types, BOOL required,
                                   BOOL instance)
{
    HOLD(runtime_lock);
    struct added_members *members = open_members(protocol, __func__);
    if (!members || !name) return;
    struct objc_method_description *description = must_calloc(1, sizeof *description);
    description->name = name;
    description->types = types ? must_strndup(types, strlen(types)) : NULL;
    list_add(&(required ? members->required : members->optional)[side_of(instance)], description);
}

void protocol_addProperty(Protocol *protocol, const char *name,
                          const objc_property_attribute_t *attributes, unsigned count,
                          BOOL required, BOOL instance)
{
    HOLD(runtime_lock);
    struct added_members *members = open_members(protocol, __func__);
    if (!members || !name) return;
    properties_add(
        &(required ? members->properties : members->optional_properties)[side_of(instance)],
        property_make(name, attributes, count));
}
