// The calls that find, describe and change methods.
#include "runtime/class/change.h"
#include "runtime/class/class_of.h"
#include "runtime/class/members.h"
#include "runtime/class/realize.h"
#include "runtime/dispatch/cpu.h"
#include "runtime/dispatch/miss.h"
#include "runtime/support/memory.h"

#include <objro/spi.h>

static NOINLINE IMP implementation_in_general(Class cls, SEL sel, send_form_t form)
{
    if (!cls || !sel) return NULL;
    return imp_for_send(cls, sel) ?: class_is_realized(cls) ? forwarder_of_form(form) : NULL;
}

static inline IMP implementation_for_send(Class cls, SEL sel, send_form_t form)
{
    return (likely(cls) ? cache_peek(cls, sel) : NULL) ?: implementation_in_general(cls, sel, form);
}

IMP class_getMethodImplementation(Class cls, SEL name)
{
    return implementation_for_send(cls, name, FORM_PLAIN);
}

IMP object_getMethodImplementation(id object, SEL name)
{
    return implementation_for_send(class_of(object), name, FORM_PLAIN);
}

#ifdef __x86_64__
IMP class_getMethodImplementation_stret(Class cls, SEL name)
{
    return implementation_for_send(cls, name, FORM_STRET);
}

IMP object_getMethodImplementation_stret(id object, SEL name)
{
    return implementation_for_send(class_of(object), name, FORM_STRET);
}
#endif

Method class_getInstanceMethod(Class cls, SEL name)
{
    if (!cls || !name) return NULL;
    const method_t *method = cache_get(cls, name) ?: method_resolve(cls, name, FOR_METHOD);
    if (method) tsan_acquire(&cls->buckets); // another thread may have added it
    return method ? current_handle(method) : NULL;
}

Method class_getClassMethod(Class cls, SEL name)
{
    if (!class_realize(cls)) return NULL;
    return class_getInstanceMethod(class_flags(cls) & RW_META ? cls : class_of((id)cls), name);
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

SEL method_getName(Method method)
{
    return method ? (SEL)method->sel : NULL;
}

const char *method_getTypeEncoding(Method method)
{
    if (!method) return NULL;
    return method_as_live(method) ? ((added_method_t *)method)->description.types
                                  : rel_target(&method->types);
}

struct objc_method_description *method_getDescription(Method method)
{
    static map_t descriptions; // of packed methods, which have no room for one
    if (!method) return NULL;
    if (method_as_live(method)) return &((added_method_t *)method)->description;
    HOLD(runtime_lock);
    struct objc_method_description *description = map_get(&descriptions, (uintptr_t)method);
    if (description) return description;
    description = must_calloc(1, sizeof *description);
    *description = (struct objc_method_description){(SEL)method->sel, rel_target(&method->types)};
    map_put(&descriptions, (uintptr_t)method, description);
    return description;
}

IMP method_getImplementation(Method method)
{
    return method ? current_imp(method_current(method)) : NULL;
}

IMP method_setImplementation(Method method, IMP imp)
{
    if (!method || !imp) return NULL;
    HOLD(runtime_lock);
    return method_set_imp(method, imp);
}

void method_exchangeImplementations(Method first, Method second)
{
    if (!first || !second) return;
    HOLD(runtime_lock);
    methods_exchange(first, second);
}

BOOL class_addMethod(Class cls, SEL name, IMP imp, const char *types)
{
    if (!name || !class_realize(cls)) return NO;
    HOLD(runtime_lock);
    if (method_of_class(cls, name)) return NO;
    method_add(cls, name, imp, types);
    return YES;
}

IMP class_replaceMethod(Class cls, SEL name, IMP imp, const char *types)
{
    if (!name || !class_realize(cls)) return NULL;
    HOLD(runtime_lock);
    Method method = method_of_class(cls, name);
    if (!method) method_add(cls, name, imp, types);
    return method && imp ? method_set_imp(method, imp) : NULL;
}

void _objc_flush_caches(Class cls)
{
    unsigned count = 1;
    Class *all = cls ? NULL : objc_copyClassList(&count);
    if (cls && !class_realize(cls)) return;
    HOLD(runtime_lock);
    for (unsigned i = 0; i < count; i++) {
        Class top = cls ? cls : all[i];
        if (!class_is_realized(top) || (!cls && top->superclass)) continue; // roots cover the rest
        caches_invalidate(top, NULL);
        caches_invalidate(top->isa, NULL);
    }
    free(all);
}
