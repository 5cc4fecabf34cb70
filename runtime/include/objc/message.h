/* Sending messages from C.
 *
 * These functions pass their arguments through untouched. Cast one to the method's real type:
 *
 *     int (*send)(id, SEL) = (int (*)(id, SEL))objc_msgSend;
 *     int age = send(person, sel_registerName("age")); */
#ifndef OBJRO_MESSAGE_H
#define OBJRO_MESSAGE_H

#include <objc/runtime.h>

/* A receiver, and the class at which the search for its method starts. */
struct objc_super {
    OBJRO_UNRETAINED id receiver;
#if defined(OBJRO_GNUSTEP) && !defined(__cplusplus) && !defined(__OBJC__)
    __extension__ union {
        Class super_class, class; /* the second is libobjc2's name for it, in plain C */
    };
#else
    Class super_class;
#endif
};

#if OBJC_OLD_DISPATCH_PROTOTYPES
#define OBJRO_MESSENGER(result, name, first, second) OBJC_EXPORT result name(first, second, ...)
#else
#define OBJRO_MESSENGER(result, name, first, second) OBJC_EXPORT void name(void)
#endif

#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wincompatible-library-redeclaration"
#endif

/* Sends a message. One to nil returns zero. */
OBJRO_MESSENGER(id, objc_msgSend, id, SEL);
/* Sends a message to super. */
OBJRO_MESSENGER(id, objc_msgSendSuper, struct objc_super *, SEL);
/* Calls a method, which takes the selector's place among the arguments. */
OBJRO_MESSENGER(id, method_invoke, id, Method);
/* An IMP that forwards the message, as if the receiver had no method for it. */
OBJRO_MESSENGER(id, _objc_msgForward, id, SEL);

#ifdef __x86_64__
/* The same four, for a method that returns a struct in memory. */
OBJRO_MESSENGER(void, objc_msgSend_stret, id, SEL);
OBJRO_MESSENGER(void, objc_msgSendSuper_stret, struct objc_super *, SEL);
OBJRO_MESSENGER(void, method_invoke_stret, id, Method);
OBJRO_MESSENGER(void, _objc_msgForward_stret, id, SEL);
/* objc_msgSend, for a method that returns long double, or _Complex long double. */
OBJRO_MESSENGER(long double, objc_msgSend_fpret, id, SEL);
OBJRO_MESSENGER(void, objc_msgSend_fp2ret, id, SEL);
#endif

#ifdef __clang__
#pragma clang diagnostic pop
#endif

#ifdef OBJRO_GNUSTEP
#include <objro/gnustep.h>
#endif

#endif
