// Forwarding through GNUstep's hooks, and the look-up calls that may end there.
#include "runtime/dispatch/forward.h"

#include "loader/format/encoding.h"
#include "runtime/class/class_of.h"
#include "runtime/dispatch/miss.h"
#include "runtime/dispatch/search.h"
#include "runtime/dispatch/send.h"
#include "runtime/gnustep/api.h"
#include "runtime/gnustep/selector_types.h"
#include "runtime/gnustep/send_types.h"
#include "runtime/support/memory.h"

#include <stdio.h>

id (*objc_proxy_lookup)(id receiver, SEL name);
IMP (*__objc_msg_forward2)(id receiver, SEL name);
struct objc_slot *(*__objc_msg_forward3)(id receiver, SEL name);

static bool can_forward(void)
{
    return __objc_msg_forward2 || __objc_msg_forward3;
}

// What is known of a message's types.
typedef struct {
    const char *types;  // may be null
    bool has_signature; // the receiver was asked for one, and gave it
} known_t;

// Leaves the types as they are if the receiver gives no signature. A bridge takes its answer from
// the selector's types, so those are offered to it.
static void ask_receiver(const message_t *message, known_t *known, bool prefers_receiver)
{
    id receiver = message->receiver;
    if (!imp_if_any(class_of(receiver), sels.methodSignature)) return;
    selector_carry_types(message->sel, known->types, true);
    id signature = SEND_WITH(id, receiver, methodSignature, message->sel);
    known->has_signature = signature;
    if (!signature || !prefers_receiver) return;
    SEL getter = sel_registerName("methodType");
    IMP imp = imp_if_any(class_of(signature), getter);
    known->types = imp ? ((const char *(*)(id, SEL))imp)(signature, getter) : NULL;
}

// The types of the send if it is sure which that is, and otherwise the receiver's.
static known_t find_types(const message_t *message, const void *caller)
{
    SEL sel = message->sel;
    sent_t sent = caller ? types_sent_from(sel, caller) : (sent_t){sel_getType_np(sel), false};
    known_t known = {.types = sent.types};
    selector_carry_types(NULL, NULL, false);
    // Base goes on without a signature only if the name seems to have no other types.
    if (!sent.is_sure || sel_copyTypes_np(sel_getName(sel), NULL, 0) != 1)
        ask_receiver(message, &known, !sent.is_sure);
    return known;
}

// The size of the result if it is a struct or a union too large for the integer registers; or 0.
static size_t large_result_size(const char *types)
{
    const char *result = objc_skip_type_qualifiers(types);
    size_t size = *result == _C_STRUCT_B || *result == _C_UNION_B ? objc_sizeof_type(result) : 0;
    return size > 2 * sizeof(void *) ? size : 0;
}

#ifdef __x86_64__
// Base builds its forwarder from the selector's types. If those put the result elsewhere than the
// send does, it would find no receiver: an object that swallows every message gives "v@:" for all.
// Returns other types, to be freed, if it needs them.
static char *fit_to_form(const message_t *message, const char *types, send_form_t form)
{
    char *mended = NULL;
    if (!large_result_size(types) == (form != FORM_STRET)) return NULL;
    if (form != FORM_STRET)
        fatal("%s was sent to a %s with no room for the result that its signature, %s, has",
              sel_getName(message->sel), class_getName(class_of(message->receiver)), types);
    if (asprintf(&mended, "{?=qqq}%s", encoding_skip_type(types)) < 0) out_of_memory();
    return mended;
}

// Where a large result goes. Its address is saved just before the receiver.
static void *result_address(const message_t *message, const char *types)
{
    (void)types;
    return ((void *const *)message)[-1];
}
#else
static char *fit_to_form(const message_t *message, const char *types, send_form_t form)
{
    (void)message, (void)types, (void)form;
    return NULL;
}

// Where a large result goes: to x8, which is saved after the eight arguments. Null for a struct of
// nothing but floating-point numbers, which may come back in registers.
static void *result_address(const message_t *message, const char *types)
{
    const char *at = objc_skip_type_qualifiers(types), *end = encoding_skip_type(at);
    while (at < end && strchr("{}()[]=0123456789jfdD", *at))
        at = *at == _C_STRUCT_B || *at == _C_UNION_B ? encoding_skip_tag(at) : at + 1;
    return at < end ? ((void *const *)message)[8] : NULL;
}
#endif

static void prepare_for_base(const message_t *message, known_t known, send_form_t form)
{
    char *mended = known.types ? fit_to_form(message, known.types, form) : NULL;
    selector_carry_types(message->sel, mended ?: known.types, !known.has_signature);
    free(mended);
    // Base leaves the result as it is if -forwardInvocation: sets none. Mocks count on zero.
    size_t size = known.types ? large_result_size(known.types) : 0;
    void *result = size ? result_address(message, known.types) : NULL;
    if (result) memset(result, 0, size);
}

static IMP ask_for_forwarder(id receiver, SEL sel)
{
    if (__objc_msg_forward2) return __objc_msg_forward2(receiver, sel);
    const struct objc_slot *slot = __objc_msg_forward3(receiver, sel);
    return slot ? slot->method : NULL;
}

IMP gnustep_forward(message_t *message, send_form_t form, const void *caller)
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
    if (imp && imp != forwarder_of_form(form) && imp != gnustep_forwarder()) return imp;
    known_t known = find_types(message, caller);
    if (known.types || known.has_signature ||
        !imp_if_any(class_of(receiver), sels.doesNotRecognizeSelector)) {
        prepare_for_base(message, known, form);
        imp = ask_for_forwarder(receiver, sel);
        if (!imp) unrecognized_selector(receiver, sel);
        return imp;
    }
    // Base would raise without telling the receiver. If that returns, the result is zero.
    selector_carry_types(NULL, NULL, false);
    SEND_WITH(void, receiver, doesNotRecognizeSelector, sel);
    message->receiver = nil;
    return messenger_of_form(form);
}

// In any_form_*.S, which calls the function below.
HIDDEN void forward_any_form(void);
HIDDEN IMP dispatch_any_form(message_t *message);

// If the result's address comes first, then what is in the selector's place is the receiver. An
// address is never the hash of a known name.
IMP dispatch_any_form(message_t *message)
{
    send_form_t form = FORM_PLAIN;
#ifdef __x86_64__
    message_t *shifted = (message_t *)&message->sel;
    if (!sel_isMapped(message->sel) && sel_isMapped(shifted->sel)) {
        form = FORM_STRET;
        message = shifted;
    }
#endif
    if (message->receiver && LOAD(forward_handlers[form], ACQUIRE)) return forwarder_of_form(form);
    return dispatch_forward(message, Nil, form, NULL);
}

IMP gnustep_forwarder(void)
{
    return (IMP)forward_any_form;
}

static IMP look_up(id receiver, Class cls, SEL sel)
{
    IMP imp = receiver && cls && sel ? imp_for_send(cls, sel) : NULL;
    return likely(imp) ? imp : gnustep_forwarder(); // which gives zero for nil
}

IMP objc_msg_lookup(id receiver, SEL name)
{
    return look_up(receiver, class_of(receiver), name);
}

IMP objc_msg_lookup_super(struct objc_super *target, SEL name)
{
    return look_up(target->receiver, target->super_class, name);
}
