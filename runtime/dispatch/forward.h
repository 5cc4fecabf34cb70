// The end of a message that nothing answers.
#pragma once

#include "runtime/dispatch/cpu.h"

// Stops the program, naming the class and the selector.
__attribute__((noreturn)) void unrecognized_selector(id receiver, SEL sel);

// A hook, which runtime/gnustep/forward.c defines: the IMP that GNUstep's forwarding gives for the
// message, whose receiver it may change. Null if GNUstep is not there to ask.
IMP gnustep_forward(message_t *message, send_form_t form);
