#define OBJRO_NO_INLINE // class_respondsToSelector is defined here, with another type
#include "runtime/dispatch/lookup.h"

#include "runtime/class/initialize.h"
#include "runtime/class/method.h"
#include "runtime/class/realize.h"
#include "runtime/dispatch/cpu.h"
#include "runtime/dispatch/selector.h"

#include <errno.h>

// A missing method is cached only once the resolvers have had their turn.
static IMP search(Class cls, SEL sel, bool resolved)
{
    HOLD(runtime_lock);
    Method method = method_inherited(cls, sel);
    IMP imp = method ? method_imp(method) : cache_forward;
    // A cached method lets other threads in, so nothing is cached until +initialize is over.
    if (sel && (method || resolved) && class_flags(cls) & RW_INITIALIZED)
        cache_insert(cls, sel, imp);
    return imp;
}

static SLOW_PATH void resolve(Class cls, SEL sel)
{
    if (class_flags(cls) & RW_META) {
        if (imp_if_any(cls, sels.resolveClassMethod))
            SEND_WITH(BOOL, class_nonmeta(cls), resolveClassMethod, sel);
        if (imp_if_any(cls, sel)) return;
    }
    if (imp_if_any(LOAD(cls->isa, ACQUIRE), sels.resolveInstanceMethod))
        SEND_WITH(BOOL, cls, resolveInstanceMethod, sel);
}

IMP lookup_uncached(Class cls, SEL sel, unsigned options)
{
    if (!class_make_ready(cls)) return NULL;
    if (options & LOOKUP_INITIALIZE) class_initialize(cls);
    IMP imp = tsan_is_loaded() ? cache_get(cls, sel) : cache_stale;
    if (imp != cache_stale) {
        tsan_acquire(&cls->buckets);
        return imp;
    }
    imp = search(cls, sel, false);
    if (likely(imp != cache_forward) || !(options & LOOKUP_RESOLVE)) return imp;
    resolve(cls, sel);
    return search(cls, sel, true);
}

static IMP imp_for_send(Class cls, SEL sel, bool stret)
{
    IMP imp = lookup_uncached(cls, sel, LOOKUP_INITIALIZE | LOOKUP_RESOLVE);
    return imp == cache_forward ? STRET_FORM(_objc_msgForward, stret) : imp;
}

IMP dispatch_miss(message_t *message, Class cls, bool stret)
{
    int saved = errno; // the sender cannot tell a first send from any other
    if (!cls) cls = object_getClass(message->receiver);
    if (!cls)
        fatal("%s was sent to %p, which is not an object: it has no class",
              sel_getName(message->sel), (void *)message->receiver);
    IMP imp = imp_for_send(cls, message->sel, stret);
    errno = saved;
    return imp ? imp : STRET_FORM(dispatch_nil, stret);
}

IMP dispatch_super(message_t *message, Class current, bool stret)
{
    Class superclass = class_getSuperclass(current);
    if (!superclass) return STRET_FORM(_objc_msgForward, stret);
    return dispatch_miss(message, superclass, stret);
}

IMP dispatch_invoke(message_t *message)
{
    Method method = (Method)message->sel;
    if (!method) fatal("method_invoke was given no method");
    message->sel = method_getName(method);
    return method_getImplementation(method);
}

static IMP implementation(Class cls, SEL sel, bool stret)
{
    if (!cls || !sel) return NULL;
    IMP imp = cache_get(cls, sel);
    if (imp == cache_stale || tsan_is_loaded()) return imp_for_send(cls, sel, stret);
    return imp == cache_forward ? STRET_FORM(_objc_msgForward, stret) : imp;
}

IMP class_getMethodImplementation(Class cls, SEL name)
{
    return implementation(cls, name, false);
}

#ifdef __x86_64__
IMP class_getMethodImplementation_stret(Class cls, SEL name)
{
    return implementation(cls, name, true);
}
#endif

__attribute__((noinline)) BOOL objro_class_responds(Class cls, SEL sel)
{
    if (!cls || !sel) return NO;
    IMP imp = cache_get(cls, sel);
    if (imp == cache_stale) imp = lookup_uncached(cls, sel, LOOKUP_RESOLVE);
    return imp && imp != cache_forward;
}

// Fills the whole result register, since frameworks' assembly tests all of it.
EXPORT uintptr_t responds_to_selector(Class cls, SEL sel) __asm__("class_respondsToSelector");
__attribute__((aligned(64))) uintptr_t responds_to_selector(Class cls, SEL sel)
{
    IMP imp = likely(cls && sel) ? cache_peek(cls, sel) : cache_stale;
    return likely(imp != cache_stale) ? imp != cache_forward : objro_class_responds(cls, sel);
}

static Method inherited(Class cls, SEL sel)
{
    HOLD(runtime_lock);
    return method_inherited(cls, sel);
}

Method class_getInstanceMethod(Class cls, SEL name)
{
    if (!name || !class_realize(cls)) return NULL;
    Method method = inherited(cls, name);
    return method || !responds_to_selector(cls, name) ? method : inherited(cls, name);
}

Method class_getClassMethod(Class cls, SEL name)
{
    if (!class_realize(cls)) return NULL;
    return class_getInstanceMethod(class_flags(cls) & RW_META ? cls : cls->isa, name);
}
