// Which protocols a class or protocol adopts. Each image has its own record of a protocol, so
// records are compared by name.
#include "runtime/class/members.h"
#include "runtime/class/realize.h"
#include "runtime/reflect/protocol.h"

#include <string.h>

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
    return class_ext(cls) && objects_include(&class_ext(cls)->protocols, wanted);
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

BOOL class_addProtocol(Class cls, Protocol *protocol)
{
    if (!protocol || !class_realize(cls)) return NO;
    HOLD(runtime_lock);
    if (adopts(cls, (protocol_object_t *)protocol)) return NO;
    list_add(&class_extend(cls, EXTENDED_BY_PROTOCOL)->protocols, protocol);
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
