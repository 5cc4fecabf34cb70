// What the assembly and C ask of each other when a send leaves the fast path.
#pragma once

#include <objc/objc.h>
#include <stdbool.h>

// A send's first two arguments, where the assembly saved them. Changes take effect.
typedef struct {
    id receiver;
    SEL sel;
} message_t;

// The assembly calls each of these with every argument saved, and then jumps to the result.
IMP dispatch_miss(message_t *message, Class cls, bool stret); // cls may be Nil: the receiver's
IMP dispatch_super(message_t *message, Class current, bool stret);
IMP dispatch_forward(message_t *message, Class unused, bool stret);
IMP dispatch_invoke(message_t *message); // `sel` arrives as a Method

// Set by objc_setForwardHandler; indexed by stret.
extern void *forward_handlers[2];

// In assembly: returns zero, as a message to nil does.
void dispatch_nil(void);

#ifdef __x86_64__
#define STRET_FORM(function, stret) ((stret) ? (IMP)function##_stret : (IMP)(function))
void dispatch_nil_stret(void);
void cpu_start(void);
#else
#define STRET_FORM(function, stret) ((void)(stret), (IMP)(function))
static inline void cpu_start(void) {}
#endif
