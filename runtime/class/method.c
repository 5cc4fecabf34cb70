// Methods: search, change, and the calls that take or give a Method.
#include "runtime/class/method.h"

#include "loader/process/images.h"
#include "runtime/class/members.h"
#include "runtime/class/realize.h"
#include "runtime/class/traits.h"
#include "runtime/dispatch/cache.h"
#include "runtime/dispatch/invalidate.h"

#include <stdlib.h>
#include <string.h>

enum { NEAR = 32 };

// Clean memory is never written, so a packed method's new IMP lives here, by its address.
static map_t swizzled;
static bool any_swizzled;
static map_t descriptions;

static added_method_t *as_added(Method method)
{
    return method->types ? NULL : (added_method_t *)method;
}

// Selectors are hashes, so their values say about how far apart two are in a list of `count`.
static int64_t places_between(uint64_t from, uint64_t to, uint32_t count)
{
    return ((int64_t)(to >> 33) - (int64_t)(from >> 33)) * count >> 31;
}

// The NEAR methods among which the selector would be; null if two guesses do not find them.
static Method methods_near(Method list, uint32_t count, uint64_t sel)
{
    int64_t guess = places_between(0, sel, count);
    int64_t first = guess + places_between(list[guess].sel, sel, count) - NEAR / 2;
    if (first < 0) first = 0;
    if (first > count - NEAR) first = count - NEAR;
    bool brackets = (!first || list[first - 1].sel < sel) && sel <= list[first + NEAR - 1].sel;
    return brackets ? list + first : NULL;
}

Method methods_search(const span_t *methods, SEL sel)
{
    uint32_t count = methods->count;
    if (!count) return NULL;
    Method method = span_items(methods);
    Method near = unlikely(count > 4 * NEAR) ? methods_near(method, count, (uint64_t)sel) : NULL;
    if (near) {
        method = near;
        count = NEAR;
    }
    // A mask, since gcc makes a choice into a branch, and half of those are mispredicted.
    for (; count > 1; count -= count / 2)
        method += count / 2 & -(uint32_t)(method[count / 2 - 1].sel < (uint64_t)sel);
    return method->sel == (uint64_t)sel ? method : NULL;
}

Method method_of_class(Class cls, SEL sel)
{
    assert_locked(runtime_lock);
    const class_rw_ext_t *ext = class_ext(cls);
    Method method = ext ? map_get(&ext->methods, (uint64_t)sel) : NULL;
    return method ? method : methods_search(&class_ro(cls)->methods, sel);
}

Method method_inherited(Class cls, SEL sel)
{
    Method method = NULL;
    for (; cls && !method; cls = cls->superclass)
        method = method_of_class(cls, sel);
    return method;
}

IMP method_imp(Method method)
{
    assert_locked(runtime_lock);
    if (as_added(method)) return as_added(method)->imp;
    void *imp = map_get(&swizzled, (uintptr_t)method);
    return (IMP)(imp ? imp : rel_follow(&method->imp));
}

bool method_install(Class cls, Method method)
{
    SEL sel = (SEL)method->sel;
    bool may_be_cached = cache_may_forward(sel) || method_inherited(cls, sel);
    map_put(&class_ext(cls)->methods, method->sel, method);
    traits_add(cls, traits_of_selector(sel));
    return may_be_cached;
}

static void method_add(Class cls, SEL sel, IMP imp, const char *types)
{
    size_t length = types ? strlen(types) : 0;
    added_method_t *added = must_calloc(1, sizeof *added + length + 1);
    *added = (added_method_t){{.sel = (uint64_t)sel}, cls, imp, types != NULL};
    memcpy(added->types, types ? types : "", length + 1);
    class_rw_ext_t *ext = class_extend(cls, EXTENDED_BY_METHOD);
    list_add(&ext->added_methods, added);
    if (method_install(cls, &added->method)) invalidate_tree(cls, sel);
}

// A Method is only handed out by a realized class, so the owner is realized.
static Class method_owner(Method method)
{
    if (as_added(method)) return as_added(method)->owner;
    const image_t *image = images_find(method);
    method_owner_t owner = image ? image_method_owner(image, method) : (method_owner_t){0};
    if (owner.ro) return ro_object(owner.ro);
    if (!owner.category) fatal("%p is not a method", (void *)method);
    Class cls = class_ref_resolve(&owner.category->cls);
    return owner.side == SIDE_CLASS ? cls->isa : cls;
}

static IMP set_imp(Method method, IMP imp)
{
    Class owner = method_owner(method);
    IMP old = method_imp(method);
    if (as_added(method)) {
        as_added(method)->imp = imp;
    } else {
        STORE(any_swizzled, true, RELAXED);
        map_put(&swizzled, (uintptr_t)method, (void *)imp);
    }
    traits_add(owner, traits_of_selector((SEL)method->sel));
    invalidate_tree(owner, (SEL)method->sel);
    return old;
}

void methods_forget(Class cls)
{
    const class_rw_ext_t *ext = class_ext(cls);
    for (uint32_t i = 0; ext && i < ext->added_methods.count; i++)
        free(map_remove(&descriptions, (uintptr_t)ext->added_methods.items[i]));
}

SEL method_getName(Method method)
{
    return method ? (SEL)method->sel : NULL;
}

const char *method_getTypeEncoding(Method method)
{
    if (!method) return NULL;
    if (!as_added(method)) return rel_follow(&method->types);
    return as_added(method)->has_types ? as_added(method)->types : NULL;
}

struct objc_method_description *method_getDescription(Method method)
{
    if (!method) return NULL;
    HOLD(runtime_lock);
    struct objc_method_description *description = map_get(&descriptions, (uintptr_t)method);
    if (description) return description;
    description = must_calloc(1, sizeof *description);
    description->name = (SEL)method->sel;
    description->types = (char *)method_getTypeEncoding(method);
    map_put(&descriptions, (uintptr_t)method, description);
    return description;
}

IMP method_getImplementation(Method method)
{
    if (!method) return NULL;
    if (!as_added(method) && !LOAD(any_swizzled, RELAXED)) return (IMP)rel_follow(&method->imp);
    HOLD(runtime_lock);
    return method_imp(method);
}

IMP method_setImplementation(Method method, IMP imp)
{
    if (!method || !imp) return NULL;
    HOLD(runtime_lock);
    return set_imp(method, imp);
}

void method_exchangeImplementations(Method first, Method second)
{
    if (!first || !second) return;
    HOLD(runtime_lock);
    set_imp(second, set_imp(first, method_imp(second)));
}

BOOL class_addMethod(Class cls, SEL name, IMP imp, const char *types)
{
    if (!name || !imp || !class_realize(cls)) return NO;
    HOLD(runtime_lock);
    if (method_of_class(cls, name)) return NO;
    method_add(cls, name, imp, types);
    return YES;
}

IMP class_replaceMethod(Class cls, SEL name, IMP imp, const char *types)
{
    if (!name || !imp || !class_realize(cls)) return NULL;
    HOLD(runtime_lock);
    Method method = method_of_class(cls, name);
    if (method) return set_imp(method, imp);
    method_add(cls, name, imp, types);
    return NULL;
}

Method *class_copyMethodList(Class cls, unsigned *count)
{
    list_t list = {0};
    if (class_realize(cls)) {
        HOLD(runtime_lock);
        members_t members;
        MEMBERS_EACH (members, cls)
            for (uint32_t i = 0; i < members.methods->count; i++)
                list_add(&list, (Method)span_items(members.methods) + i);
        const class_rw_ext_t *ext = class_ext(cls);
        for (uint32_t i = 0; ext && i < ext->added_methods.count; i++)
            list_add(&list, ext->added_methods.items[i]);
    }
    return list_hand_over(&list, count);
}
