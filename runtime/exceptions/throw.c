// Throws objects, and tracks each thread's running handlers.
#include "runtime/class/class_of.h"
#include "runtime/class/selector.h"
#include "runtime/dispatch/search.h"
#include "runtime/exceptions/exception.h"
#include "runtime/exceptions/foreign.h"
#include "runtime/support/memory.h"

#include <stdatomic.h>

const struct objro_cxx *_Atomic cxx_library;
static terminate_handler_t *_Atomic next_terminate_handler;
static _Atomic objc_exception_preprocessor preprocessor;

// C++ may arrive inside a handler, so the two kinds can nest.
static THREAD_LOCAL struct {
    handler_t *innermost;
    unsigned cxx_handlers; // running inside `innermost`
} running;

static id unchanged(id object)
{
    return object;
}

objc_exception_preprocessor objc_setExceptionPreprocessor(objc_exception_preprocessor function)
{
    return atomic_exchange(&preprocessor, function) ?: unchanged;
}

// Anything can be thrown, even an object whose root class does not count references.
static bool is_counted(id object)
{
    return is_in_memory(object) && imp_if_any(class_of(object), sels.retain);
}

static id hold_thrown(id object)
{
    return is_counted(object) ? objc_retain(object) : object;
}

static void release_thrown(id object)
{
    if (is_counted(object)) objc_release(object);
}

static void destroy_native(_Unwind_Reason_Code reason, struct _Unwind_Exception *exception)
{
    (void)reason;
    id object = ((native_exception_t *)exception)->object;
    free(exception);
    release_thrown(object);
}

static void destroy_cxx(void *exception)
{
    release_thrown(((cxx_exception_t *)exception)->object);
}

// The Itanium C++ ABI keeps the thrown value's destructor nine words before the unwinder's record.
bool exception_carries_object(const struct _Unwind_Exception *exception)
{
    return exception_is_cxx(exception) && ((void *const *)exception)[-9] == destroy_cxx;
}

static NOINLINE struct _Unwind_Exception *make_native(id object)
{
    native_exception_t *exception = must_have(malloc(sizeof *exception));
    exception->header = (struct _Unwind_Exception){.exception_class = NATIVE_KIND,
                                                   .exception_cleanup = destroy_native};
    exception->object = hold_thrown(object);
    return &exception->header;
}

static NOINLINE cxx_exception_t *make_cxx(id object)
{
    cxx_exception_t *exception = cxx_library->allocate_exception(sizeof *exception);
    *exception = (cxx_exception_t){{TYPEINFO_VTABLE, "id", Nil}, hold_thrown(object)};
    return exception;
}

// The unwinder decodes every frame above the handler, so this has no frame of its own, and
// leaves its callers little to save.
__attribute__((always_inline, noreturn)) static inline void throw_object(id object)
{
    exception_unbox(object);
    if (cxx_library) {
        cxx_exception_t *exception = make_cxx(object);
        cxx_library->throw_exception(exception, &exception->type, destroy_cxx);
    }
    struct _Unwind_Exception *exception = make_native(object);
    _Unwind_RaiseException(exception);
    objc_begin_catch(exception);
    objc_terminate();
}

void objc_exception_throw(id object)
{
    objc_exception_preprocessor preprocess = preprocessor;
    throw_object(preprocess ? preprocess(object) : object);
}

static handler_t *own_handler(void)
{
    return running.cxx_handlers ? NULL : running.innermost;
}

void objc_exception_rethrow(void)
{
    handler_t *handler = own_handler();
    if (!handler) {
        const struct objro_cxx *cxx = cxx_library;
        if (cxx) cxx->rethrow();
        fatal("objc_exception_rethrow() was called outside any handler");
    }
    // A fresh exception can take the C++ form, if C++ has arrived since the first throw.
    if (as_native(handler->exception)) throw_object(as_native(handler->exception)->object);
    handler->rethrown = true;
    if (handler->cxx_uncaught) ++*handler->cxx_uncaught;
    _Unwind_Resume_or_Rethrow(handler->exception);
    objc_terminate();
}

static handler_t *handler_holding(const struct _Unwind_Exception *exception)
{
    handler_t *handler = own_handler();
    return handler && handler->exception == exception ? handler : NULL;
}

id objc_begin_catch(void *record)
{
    if (unlikely(record == exception_to_box)) {
        exception_to_box = NULL;
        record = make_native(exception_box(record));
    }
    native_exception_t *native = as_native(record);
    handler_t *handler = handler_holding(record);
    const struct objro_cxx *cxx = cxx_library;
    if (handler && !native) {
        handler->entries++;
        handler->rethrown = false;
        if (handler->cxx_uncaught) --*handler->cxx_uncaught;
        return nil;
    }
    if (cxx && !native) {
        running.cxx_handlers++;
        return cxx->begin_catch(record);
    }
    handler = native ? &native->handler : must_calloc(1, sizeof *handler);
    *handler =
        (handler_t){running.innermost,    record, 1,
                    running.cxx_handlers, false,  native ? NULL : cxx_uncaught_count(record)};
    if (handler->cxx_uncaught) --*handler->cxx_uncaught;
    running.innermost = handler;
    running.cxx_handlers = 0;
    return native ? native->object : nil;
}

void objc_end_catch(void)
{
    if (running.cxx_handlers) {
        running.cxx_handlers--;
        cxx_library->end_catch();
        return;
    }
    handler_t *handler = running.innermost;
    if (!handler) fatal("objc_end_catch() was called outside any handler");
    if (--handler->entries) return;
    running.innermost = handler->outer;
    running.cxx_handlers = handler->outer_cxx_handlers;
    struct _Unwind_Exception *exception = handler->exception;
    bool done = !handler->rethrown;
    if (!as_native(exception)) free(handler);
    if (done) _Unwind_DeleteException(exception);
}

void objc_terminate(void)
{
    handler_t *handler = own_handler();
    if (handler && as_native(handler->exception)) {
        exception_report_uncaught(as_native(handler->exception)->object);
        abort();
    }
    if (handler) fatal("uncaught exception from another language");
    const struct objro_cxx *cxx = cxx_library;
    if (cxx) cxx->terminate();
    fatal("objc_terminate() was called");
}

static void on_cxx_terminate(void)
{
    const struct objc_typeinfo *type = cxx_library->current_exception_type();
    if (type && type->vtable == TYPEINFO_VTABLE)
        exception_report_uncaught(((const cxx_exception_t *)type)->object);
    terminate_handler_t *next = next_terminate_handler;
    if (next) next();
    abort();
}

void objro_register_cxx(const struct objro_cxx *library)
{
    const struct objro_cxx *none = NULL;
    if (atomic_compare_exchange_strong(&cxx_library, &none, library))
        next_terminate_handler = library->set_terminate(on_cxx_terminate);
}
