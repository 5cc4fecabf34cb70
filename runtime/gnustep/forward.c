// Forwarding through GNUstep's hooks, and the look-up calls that may end there.
#include "runtime/dispatch/forward.h"

#include "runtime/class/class_of.h"
#include "runtime/dispatch/miss.h"
#include "runtime/dispatch/search.h"
#include "runtime/dispatch/send.h"
#include "runtime/gnustep/api.h"
#include "runtime/gnustep/selector_types.h"

id (*objc_proxy_lookup)(id receiver, SEL name);
IMP (*__objc_msg_forward2)(id receiver, SEL name);
struct objc_slot *(*__objc_msg_forward3)(id receiver, SEL name);

static bool can_forward(void)
{
    return __objc_msg_forward2 || __objc_msg_forward3;
}

// Base can only forward a message whose types it can learn.
static bool types_can_be_found(id receiver, SEL sel)
{
    if (selector_only_type(sel)) return true;
    return imp_if_any(class_of(receiver), sels.methodSignature) &&
           SEND_WITH(id, receiver, methodSignature, sel);
}

// Base prefers the selector's types to the receiver's word, since in libobjc2 they are those of the
// call. Ours are only some other class's, so they are hidden until Base has asked the receiver.
static IMP ask_for_forwarder(id receiver, SEL sel)
{
    selector_hide_type_once(sel);
    const struct objc_slot *slot = __objc_msg_forward2 ? NULL : __objc_msg_forward3(receiver, sel);
    IMP imp = __objc_msg_forward2 ? __objc_msg_forward2(receiver, sel) : slot ? slot->method : NULL;
    selector_hide_type_once(NULL);
    return imp;
}

IMP gnustep_forward(message_t *message, send_form_t form)
{
    if (likely(!can_forward())) return NULL;
    id receiver = message->receiver;
    SEL sel = message->sel;
    id target = objc_proxy_lookup ? objc_proxy_lookup(receiver, sel) : nil;
    if (target && target != receiver) {
        message->receiver = target;
        return messenger_of_form(form);
    }
    // The hook gives the receiver itself once it has had the method resolved.
    IMP imp = target ? imp_if_any(class_of(receiver), sel) : NULL;
    if (imp && imp != forwarder_of_form(form)) return imp;
    if (!imp_if_any(class_of(receiver), sels.doesNotRecognizeSelector) ||
        types_can_be_found(receiver, sel)) {
        imp = ask_for_forwarder(receiver, sel);
        if (!imp) unrecognized_selector(receiver, sel);
        return imp;
    }
    // Base would raise without telling the receiver. If that returns, the result is zero.
    SEND_WITH(void, receiver, doesNotRecognizeSelector, sel);
    message->receiver = nil;
    return messenger_of_form(form);
}

// Base's forwarder knows the method's types, so it suits any kind of result. The runtime's own does
// not, and serves only where those cannot be found.
static IMP look_up(id receiver, Class cls, SEL sel)
{
    const method_t *method = receiver && cls && sel ? method_for_send(cls, sel) : NULL;
    if (!method) return objc_msgSend; // which gives zero for nil
    IMP imp = current_imp(method);
    if (likely(imp)) return imp;
    if (can_forward() && types_can_be_found(receiver, sel)) imp = ask_for_forwarder(receiver, sel);
    return imp ?: _objc_msgForward;
}

IMP objc_msg_lookup(id receiver, SEL name)
{
    return look_up(receiver, class_of(receiver), name);
}

IMP objc_msg_lookup_super(struct objc_super *target, SEL name)
{
    return look_up(target->receiver, target->super_class, name);
}
