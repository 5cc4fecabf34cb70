// The end of a message that nothing answers.
#pragma once

#include "runtime/dispatch/cpu.h"

// Stops the program, naming the class and the selector.
__attribute__((noreturn)) void unrecognized_selector(id receiver, SEL sel);

// A hook, which runtime/gnustep/forward.c defines: the IMP that GNUstep's forwarding gives for the
// message, whose receiver it may change. Null if GNUstep is not there to ask. `caller` is
// the send's return address, or null for a call through gnustep_forwarder().
IMP gnustep_forward(message_t *message, send_form_t form, const void *caller);

// Another, from the same file: an IMP like _objc_msgForward that suits any kind of result.
IMP gnustep_forwarder(void);
