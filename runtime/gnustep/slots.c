// libobjc2's slots, which are its word for methods.
#include "runtime/class/realize.h"
#include "runtime/dispatch/search.h"
#include "runtime/gnustep/api.h"

static Method find_method(Class cls, SEL sel)
{
    return cls && sel ? method_if_any(cls, sel) : NULL;
}

struct objc_slot2 *objc_get_slot2(Class cls, SEL name, uint64_t *version)
{
    // Realizing may attach categories, which raises the version.
    if (version) *version = (class_ready(cls), LOAD(objc_method_cache_version, ACQUIRE));
    return (struct objc_slot2 *)find_method(cls, name);
}

static struct objc_slot *lend_slot(Class cls, SEL name, const char *types, IMP imp)
{
    // Base compares two slots.
    static THREAD_LOCAL struct objc_slot slots[2];
    static THREAD_LOCAL bool turn;
    struct objc_slot *slot = &slots[turn = !turn];
    *slot = (struct objc_slot){cls, cls, types, 0, imp, name};
    return slot;
}

struct objc_slot *objc_get_slot(Class cls, SEL name)
{
    Method method = find_method(cls, name);
    if (!method) return NULL;
    return lend_slot(cls, name, method_getTypeEncoding(method), method_getImplementation(method));
}

IMP objc_msg_lookup2(id *receiver, SEL name)
{
    return objc_msg_lookup(*receiver, name);
}

struct objc_slot *objc_msg_lookup_sender(id *receiver, SEL name, id sender)
{
    (void)sender;
    IMP imp = objc_msg_lookup(*receiver, name);
    Class cls = object_getClass(*receiver);
    return lend_slot(cls, name, method_getTypeEncoding(find_method(cls, name)), imp);
}
