// A send that missed the cache, from the assembly to an IMP. The steps are: realize the class
// (runtime/class/realize.h), run +initialize (initialize.h), search (search.h), ask the resolver
// and search again. If there is still no method, the message is forwarded (forward.c).
#include "runtime/dispatch/miss.h"

#include "runtime/class/class_of.h"
#include "runtime/class/realize.h"
#include "runtime/dispatch/cpu.h"
#include "runtime/dispatch/initialize.h"
#include "runtime/dispatch/search.h"
#include "runtime/dispatch/send.h"

#include <errno.h>

static SLOW_PATH void ask_resolvers(Class cls, SEL sel)
{
    if (class_flags(cls) & RW_META) {
        if (imp_if_any(cls, sels.resolveClassMethod))
            SEND_WITH(BOOL, class_nonmeta(cls), resolveClassMethod, sel);
        if (imp_if_any(cls, sel)) return;
    }
    if (imp_if_any(LOAD(cls->isa, ACQUIRE), sels.resolveInstanceMethod))
        SEND_WITH(BOOL, cls, resolveInstanceMethod, sel);
}

const method_t *method_resolve(Class cls, SEL sel, cache_use_t use)
{
    if (!class_realize(cls)) return NULL;
    const method_t *method = search_and_cache(cls, sel, use, false);
    if (likely(method)) return method;
    ask_resolvers(cls, sel);
    return search_and_cache(cls, sel, use, true);
}

const method_t *method_for_send(Class cls, SEL sel)
{
    if (!class_realize(cls)) return NULL;
    class_initialize(cls);
    return method_resolve(cls, sel, FOR_IMP);
}

IMP dispatch_miss(message_t *message, Class cls, send_form_t form)
{
    int saved = errno; // the sender cannot tell a first send from any other
    if (!cls) cls = class_of(message->receiver);
    if (!cls)
        fatal("%s was sent to %p, which is not an object: it has no class",
              sel_getName(message->sel), (void *)message->receiver);
    IMP imp = imp_for_send(cls, message->sel);
    errno = saved;
    if (likely(imp)) return imp;
    if (class_is_realized(cls)) return forwarder_of_form(form);
    message->receiver = nil; // an absent class acts as nil
    return messenger_of_form(form);
}

IMP dispatch_super(message_t *message, Class current, send_form_t form)
{
    Class superclass = current ? clean_class_superclass(current) : Nil;
    return superclass ? dispatch_miss(message, superclass, form) : forwarder_of_form(form);
}

IMP dispatch_invoke(message_t *message, Class unused, send_form_t form)
{
    (void)unused;
    Method method = (Method)message->sel;
    if (!method) fatal("method_invoke was given no method");
    message->sel = (SEL)method->sel;
    return current_imp(method_current(method)) ?: forwarder_of_form(form);
}
