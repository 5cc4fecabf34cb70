// Forwarding, when no framework has installed a handler with objc_setForwardHandler.
#include "runtime/dispatch/forward.h"

#include "runtime/class/class_of.h"
#include "runtime/class/record.h"
#include "runtime/dispatch/search.h"
#include "runtime/dispatch/send.h"

void *forward_handlers[2];

void objc_setForwardHandler(void *handler, void *stretHandler)
{
    STORE(forward_handlers[0], handler, RELEASE);
    STORE(forward_handlers[1], stretHandler, RELEASE);
}

void unrecognized_selector(id receiver, SEL sel)
{
    Class cls = class_of(receiver);
    bool is_class = cls && class_record(cls)->flags & RO_META;
    fatal("%c[%s %s]: unrecognized selector sent to %s %p", is_class ? '+' : '-',
          class_getName(cls), sel_getName(sel), is_class ? "class" : "instance", (void *)receiver);
}

IMP dispatch_forward(message_t *message, Class unused, send_form_t form, const void *caller)
{
    (void)unused;
    id receiver = message->receiver;
    if (!receiver) return messenger_of_form(form);
    IMP imp = gnustep_forward(message, form, caller);
    if (imp) return imp;
    Class cls = class_of(receiver);
    id target = imp_if_any(cls, sels.forwardingTarget)
                    ? SEND_WITH(id, receiver, forwardingTarget, message->sel)
                    : nil;
    if (target && target != receiver) {
        message->receiver = target;
        return messenger_of_form(form);
    }
    if (imp_if_any(cls, sels.doesNotRecognizeSelector))
        SEND_WITH(void, receiver, doesNotRecognizeSelector, message->sel);
    unrecognized_selector(receiver, message->sel);
}
