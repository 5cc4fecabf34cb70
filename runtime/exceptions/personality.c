// Tells the unwinder what each Objective-C frame wants done. The unwinder asks twice: first in a
// search for a handler, and then as it unwinds each frame on the way there.
#include "runtime/exceptions/exception.h"
#include "runtime/exceptions/foreign.h"
#include "runtime/support/fatal.h"

THREAD_LOCAL struct _Unwind_Exception *exception_to_box;

static bool wants_box(const void *handler_type, struct _Unwind_Exception *exception)
{
    const struct objc_typeinfo *type = handler_type;
    return type && type->vtable == TYPEINFO_VTABLE && type->cls &&
           type->cls == exception_box_class(exception);
}

static bool catches(const void *handler_type, struct _Unwind_Exception *exception)
{
    const struct objc_typeinfo *type = handler_type;
    if (!type) return true;
    if (type->vtable == TYPEINFO_VTABLE)
        return as_native(exception) && exception_matches(type, as_native(exception)->object);
    if (exception_is_cxx(exception))
        fatal("cannot match a C++ exception in Objective-C++ code: link it with objro-c++");
    return false;
}

static bool wants_box_or_all(const void *handler_type, struct _Unwind_Exception *exception)
{
    return !handler_type || wants_box(handler_type, exception);
}

// Whether the frame's first handler for a foreign exception is one that takes it in a box.
static bool finds_box_handler(struct _Unwind_Context *context, struct _Unwind_Exception *exception,
                              landing_t *landing)
{
    if (!exception_box_class(exception) || exception_carries_object(exception)) return false;
    *landing = lsda_find(context, wants_box, exception);
    return landing->kind == LANDING_HANDLER &&
           landing->selector == lsda_find(context, wants_box_or_all, exception).selector;
}

_Unwind_Reason_Code __objc_personality_v0(int version, _Unwind_Action actions,
                                          _Unwind_Exception_Class kind,
                                          struct _Unwind_Exception *exception,
                                          struct _Unwind_Context *context)
{
    native_exception_t *native = as_native(exception);
    const struct objro_cxx *cxx = cxx_library;
    // A thread's exit is not searched for, but @finally, a catch-all, must run for it.
    bool may_catch = actions & (_UA_SEARCH_PHASE | _UA_HANDLER_FRAME | _UA_FORCE_UNWIND);
    landing_t landing;
    if (native && actions & _UA_HANDLER_FRAME) {
        landing = native->landing;
    } else if (!native && may_catch && finds_box_handler(context, exception, &landing)) {
        exception_to_box = exception;
    } else if (!native && cxx) {
        return cxx->personality(version, actions, kind, exception, context);
    } else {
        landing = lsda_find(context, may_catch ? catches : NULL, exception);
    }
    if (unlikely(landing.kind == LANDING_FORBIDDEN)) {
        objc_begin_catch(exception);
        objc_terminate();
    }
    if (actions & _UA_SEARCH_PHASE) {
        if (landing.kind != LANDING_HANDLER) return _URC_CONTINUE_UNWIND;
        if (native) native->landing = landing;
        return _URC_HANDLER_FOUND;
    }
    if (landing.kind == LANDING_NONE) return _URC_CONTINUE_UNWIND;
    _Unwind_SetGR(context, __builtin_eh_return_data_regno(0), (uintptr_t)exception);
    _Unwind_SetGR(context, __builtin_eh_return_data_regno(1), (uintptr_t)landing.selector);
    _Unwind_SetIP(context, landing.address);
    return _URC_INSTALL_CONTEXT;
}
