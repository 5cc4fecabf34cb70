// Forwarding, when no framework has installed a handler.
#include "runtime/dispatch/forward.h"

#include "runtime/dispatch/cpu.h"
#include "runtime/dispatch/lookup.h"
#include "runtime/dispatch/selector.h"

void *forward_handlers[2];

void objc_setForwardHandler(void *handler, void *stretHandler)
{
    STORE(forward_handlers[0], handler, RELEASE);
    STORE(forward_handlers[1], stretHandler, RELEASE);
}

void unrecognized_selector(id receiver, SEL sel)
{
    bool is_class = object_isClass(receiver);
    fatal("%c[%s %s]: unrecognized selector sent to %s %p", is_class ? '+' : '-',
          object_getClassName(receiver), sel_getName(sel), is_class ? "class" : "instance",
          (void *)receiver);
}

IMP dispatch_forward(message_t *message, Class unused, bool stret)
{
    (void)unused;
    id receiver = message->receiver;
    if (!receiver) return STRET_FORM(dispatch_nil, stret);
    Class cls = object_getClass(receiver);
    id target = imp_if_any(cls, sels.forwardingTarget)
                    ? SEND_WITH(id, receiver, forwardingTarget, message->sel)
                    : nil;
    if (target && target != receiver) {
        message->receiver = target;
        return STRET_FORM(objc_msgSend, stret);
    }
    if (imp_if_any(cls, sels.doesNotRecognizeSelector))
        SEND_WITH(void, receiver, doesNotRecognizeSelector, message->sel);
    unrecognized_selector(receiver, message->sel);
}
