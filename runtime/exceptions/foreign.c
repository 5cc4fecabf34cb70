// What the runtime can do for another language's exception without that language's library.
#include "runtime/exceptions/foreign.h"

#include "runtime/class/class_of.h"
#include "runtime/support/library.h"

#include <objc/message.h>

// The Itanium C++ ABI fixes this much.
typedef struct {
    void *caught;
    unsigned uncaught;
} cxx_globals_t;

// Null unless a C++ library is linked statically, or was loaded with libobjro or before it.
EXPORT __attribute__((weak)) cxx_globals_t *__cxa_get_globals(void);

// GNUstep sets this.
EXPORT Class (*_objc_class_for_boxing_foreign_exception)(int64_t kind);

bool exception_is_cxx(const struct _Unwind_Exception *exception)
{
    enum { LANGUAGE = 'C' << 16 | '+' << 8 | '+' };
    return (exception->exception_class >> 8 & 0xffffff) == LANGUAGE;
}

unsigned *cxx_uncaught_count(const struct _Unwind_Exception *exception)
{
    if (!exception_is_cxx(exception)) return NULL;
    // The exception's clean-up function lies in the library that threw it.
    cxx_globals_t *(*get_globals)(void) =
        library_symbol_near(exception->exception_cleanup, "__cxa_get_globals");
    if (!get_globals) get_globals = __cxa_get_globals;
    return get_globals ? &get_globals()->uncaught : NULL;
}

Class exception_box_class(const struct _Unwind_Exception *exception)
{
    Class (*class_for)(int64_t) = LOAD(_objc_class_for_boxing_foreign_exception, RELAXED);
    return class_for ? class_for((int64_t)exception->exception_class) : Nil;
}

// The latest box that this thread made.
static THREAD_LOCAL struct {
    Class cls;
    unsigned *uncaught;
} boxed;

id exception_box(struct _Unwind_Exception *exception)
{
    boxed.cls = exception_box_class(exception);
    if ((boxed.uncaught = cxx_uncaught_count(exception))) --*boxed.uncaught;
    id (*send)(Class, SEL, void *) = (void *)objc_msgSend;
    return send(boxed.cls, sel_registerName("exceptionWithForeignException:"), exception);
}

void exception_unbox(id object)
{
    if (likely(!boxed.cls) || class_of(object) != boxed.cls) return;
    void (*send)(id, SEL) = (void *)objc_msgSend;
    if (boxed.uncaught) ++*boxed.uncaught;
    send(object, sel_registerName("rethrow"));
    // A box that cannot rethrow returns, and is then thrown like any object.
    if (boxed.uncaught) --*boxed.uncaught;
}
