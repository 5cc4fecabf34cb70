// What the assembly and C ask of each other when a send leaves the fast path.
#pragma once

// Which of the messengers was called. Only x86-64 has more than the first.
#define FORM_PLAIN 0
#define FORM_STRET 1  // the result's address comes before the receiver
#define FORM_FPRET 2  // the result is a long double
#define FORM_FP2RET 4 // or a complex one

#ifndef __ASSEMBLER__
#include "runtime/support/compiler.h"

#include <objc/message.h>

typedef int send_form_t;

// A send's first two arguments, where the assembly saved them. Changes take effect.
typedef struct {
    id receiver;
    SEL sel;
} message_t;

// The assembly calls each of these with every argument saved, and then jumps to the result.
IMP dispatch_miss(message_t *message, Class cls, send_form_t form); // Nil means the receiver's
IMP dispatch_super(message_t *message, Class current, send_form_t form);
// `caller` is where the send returns to.
IMP dispatch_forward(message_t *message, Class unused, send_form_t form, const void *caller);
IMP dispatch_invoke(message_t *message, Class unused, send_form_t form); // `sel` is a Method

// Set by objc_setForwardHandler: for the other forms, and for FORM_STRET.
HIDDEN extern void *forward_handlers[2];

// Finds out which vector registers the CPU has, without touching any.
void cpu_start(void);

static inline IMP messenger_of_form(send_form_t form)
{
#ifdef __x86_64__
    if (form == FORM_STRET) return objc_msgSend_stret;
    if (form == FORM_FPRET) return objc_msgSend_fpret;
    if (form == FORM_FP2RET) return objc_msgSend_fp2ret;
#endif
    (void)form;
    return objc_msgSend;
}

static inline IMP forwarder_of_form(send_form_t form)
{
#ifdef __x86_64__
    if (form == FORM_STRET) return _objc_msgForward_stret;
#endif
    (void)form;
    return _objc_msgForward;
}
#endif
