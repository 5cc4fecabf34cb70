// libobjc2's slots, which are its word for methods.
#include "runtime/class/realize.h"
#include "runtime/dispatch/search.h"
#include "runtime/gnustep/api.h"

static Method find_method(Class cls, SEL sel)
{
    if (!cls || !sel) return NULL;
    const method_t *method = cache_get(cls, sel);
    if (!method && class_realize(cls)) method = search_and_cache(cls, sel, FOR_METHOD, false);
    tsan_acquire(&cls->buckets); // another thread may have added it
    return method ? current_handle(method) : NULL;
}

struct objc_slot2 *objc_get_slot2(Class cls, SEL name, uint64_t *version)
{
    // Realizing may attach categories, which raises the version.
    if (version) *version = (class_ready(cls), LOAD(objc_method_cache_version, ACQUIRE));
    return (struct objc_slot2 *)find_method(cls, name);
}

struct objc_slot *objc_get_slot(Class cls, SEL name)
{
    // Base compares two slots.
    static THREAD_LOCAL struct objc_slot slots[2];
    static THREAD_LOCAL bool turn;
    Method method = find_method(cls, name);
    if (!method) return NULL;
    struct objc_slot *slot = &slots[turn = !turn];
    *slot = (struct objc_slot){
        cls, cls, method_getTypeEncoding(method), 0, method_getImplementation(method), name};
    return slot;
}

SEL method_getTypedSelector_np(Method method)
{
    return method_getName(method);
}
