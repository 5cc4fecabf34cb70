// Reports what nothing caught: an exception, or a collection's change under a for-in loop.
#include "runtime/exceptions/exception.h"
#include "runtime/support/fatal.h"
#include "runtime/support/thread.h"

#include <stdatomic.h>

typedef void handler_function_t(id object);
static handler_function_t *_Atomic mutation_handler;
// Code for GNUstep may set this itself.
EXPORT handler_function_t *_Atomic uncaught_handler __asm__("_objc_unexpected_exception");

static void ignore(id object)
{
    (void)object;
}

objc_uncaught_exception_handler
objc_setUncaughtExceptionHandler(objc_uncaught_exception_handler function)
{
    return atomic_exchange(&uncaught_handler, function) ?: ignore;
}

// Anything can be thrown, whatever its root class.
static void *send_if_known(id object, const char *name)
{
    SEL sel = sel_registerName(name);
    if (!class_respondsToSelector(object_getClass(object), sel)) return NULL;
    void *(*send)(id, SEL) = (void *(*)(id, SEL))objc_msgSend;
    return send(object, sel);
}

typedef struct {
    id object;
    const char *text;
} report_t;

static void print_report(const report_t *report)
{
    inform("uncaught exception of class %s%s%s", object_getClassName(report->object),
           report->text ? ": " : "", report->text ?: "");
}

// The handler, or -description, may itself throw: back into here, or out into std::terminate.
void exception_report_uncaught(id object)
{
    static THREAD_LOCAL bool reporting;
    __attribute__((cleanup(print_report))) report_t report = {object, NULL};
    if (reporting) return;
    reporting = true;
    objc_autoreleasePoolPush();
    (atomic_load(&uncaught_handler) ?: ignore)(object);
    report.text = send_if_known(send_if_known(object, "description"), "UTF8String");
}

void objc_setEnumerationMutationHandler(void (*handler)(id collection))
{
    mutation_handler = handler;
}

void objc_enumerationMutation(id collection)
{
    handler_function_t *handler = mutation_handler;
    if (!handler)
        fatal("%s %p was changed during a for-in loop over it", object_getClassName(collection),
              (void *)collection);
    handler(collection);
}
