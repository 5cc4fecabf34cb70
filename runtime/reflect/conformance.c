// Which protocols a class or protocol adopts. Each image has its own record of a protocol, so
// records are compared by name.
#include "runtime/class/members.h"
#include "runtime/class/realize.h"
#include "runtime/reflect/protocol.h"

#include <string.h>

// In a class's index of protocols, this stands for every name. No name has it as its hash.
enum { ANY_HASH = 0 };

static bool records_include(const span_t *records, const protocol_object_t *wanted)
{
    SPAN_EACH (protocol_t, ro, records) {
        if (ro == wanted->ro ||
            (ro->hash == wanted->hash && strcmp(rel_follow(&ro->name), wanted->name) == 0))
            return true;
        if (ro->protocols.count && records_include(&ro->protocols, wanted)) return true;
    }
    return false;
}

static bool objects_include(const list_t *objects, const protocol_object_t *wanted);

static bool includes(const protocol_object_t *protocol, const protocol_object_t *wanted)
{
    return protocol == wanted || records_include(&protocol->ro->protocols, wanted) ||
           (protocol->added && objects_include(&protocol->added->protocols, wanted));
}

static bool objects_include(const list_t *objects, const protocol_object_t *wanted)
{
    for (uint32_t i = 0; i < objects->count; i++)
        if (includes(objects->items[i], wanted)) return true;
    return false;
}

BOOL protocol_conformsToProtocol(Protocol *protocol, Protocol *other)
{
    if (!protocol || !other) return NO;
    HOLD(runtime_lock);
    return includes((protocol_object_t *)protocol, (protocol_object_t *)other);
}

static bool adopts(Class cls, const protocol_object_t *wanted)
{
    members_t members;
    MEMBERS_EACH (members, cls)
        if (records_include(members.protocols, wanted)) return true;
    const class_rw_ext_t *ext = class_ext(cls);
    // The index only spares a search. A protocol that was still open may have grown since.
    return ext && (map_get(&ext->included, wanted->hash) || map_get(&ext->included, ANY_HASH)) &&
           objects_include(&ext->protocols, wanted);
}

static NOINLINE BOOL conforms_slowly(Class cls, const protocol_object_t *wanted)
{
    if (!class_ready(cls)) return NO;
    if (!class_ext(cls)) return records_include(&ro_pair(class_ro(cls))->cls.protocols, wanted);
    HOLD(runtime_lock);
    return adopts(cls, wanted);
}

BOOL class_conformsToProtocol(Class cls, Protocol *protocol)
{
    const protocol_object_t *wanted = (protocol_object_t *)protocol;
    if (!cls || !wanted) return NO;
    // A class usually adopts the protocol directly, and from the image that the object came from.
    if (likely(class_is_realized(cls))) {
        SPAN_EACH (protocol_t, ro, &class_ro(cls)->protocols)
            if (ro == wanted->ro) return YES;
    }
    return conforms_slowly(cls, wanted);
}

static void index_records(map_t *index, const span_t *records)
{
    SPAN_EACH (protocol_t, ro, records)
        if (!map_put(index, ro->hash, index)) index_records(index, &ro->protocols);
}

static void index_protocol(map_t *index, const protocol_object_t *protocol)
{
    map_put(index, protocol->unregistered ? ANY_HASH : protocol->hash, index);
    index_records(index, &protocol->ro->protocols);
    for (uint32_t i = 0; protocol->added && i < protocol->added->protocols.count; i++)
        index_protocol(index, protocol->added->protocols.items[i]);
}

BOOL class_addProtocol(Class cls, Protocol *protocol)
{
    if (!protocol || !class_realize(cls)) return NO;
    HOLD(runtime_lock);
    if (adopts(cls, (protocol_object_t *)protocol)) return NO;
    class_rw_ext_t *ext = class_extend(cls, EXTENDED_BY_PROTOCOL);
    list_add(&ext->protocols, protocol);
    index_protocol(&ext->included, (protocol_object_t *)protocol);
    return YES;
}

Protocol **class_copyProtocolList(Class cls, unsigned *count)
{
    list_t list = {0};
    if (class_realize(cls)) {
        HOLD(runtime_lock);
        const class_rw_ext_t *ext = class_ext(cls);
        for (uint32_t i = ext ? ext->protocols.count : 0; i--;)
            list_add(&list, ext->protocols.items[i]);
        members_t members;
        MEMBERS_EACH (members, cls)
            protocols_list(&list, members.protocols);
    }
    return list_hand_over(&list, count);
}
