// Tells the unwinder what each Objective-C frame wants done.
#include "runtime/exceptions/exception.h"
#include "runtime/support/fatal.h"
#include "runtime/support/map.h"

#include <stdatomic.h>

static bool is_cxx(const struct _Unwind_Exception *exception)
{
    enum { LANGUAGE = 'C' << 16 | '+' << 8 | '+' };
    return (exception->exception_class >> 8 & 0xffffff) == LANGUAGE;
}

static bool catches(const void *handler_type, struct _Unwind_Exception *exception)
{
    const struct objc_typeinfo *type = handler_type;
    if (!type) return true;
    if (type->vtable == TYPEINFO_VTABLE)
        return as_native(exception) && exception_matches(type, as_native(exception)->object);
    if (is_cxx(exception))
        fatal("cannot match a C++ exception in Objective-C++ code: link it with objro-c++");
    return false;
}

// Exception tables that the personality routine has been asked about, and so are Objective-C's.
static const void *_Atomic own_tables[256];

static const void *_Atomic *entry_for(const void *table)
{
    return &own_tables[spread((uintptr_t)table) >> 56];
}

_Unwind_Reason_Code exception_try_one_pass(int version, _Unwind_Action actions,
                                           _Unwind_Exception_Class kind,
                                           struct _Unwind_Exception *exception,
                                           struct _Unwind_Context *context, void *unused)
{
    (void)version, (void)kind, (void)unused;
    if (actions & _UA_END_OF_STACK) return _URC_END_OF_STACK;
    landing_t *landing = &as_native(exception)->landing;
    landing->kind = LANDING_NONE;
    const void *table = (const void *)_Unwind_GetLanguageSpecificData(context);
    if (!table) return _URC_NO_REASON;
    if (atomic_load_explicit(entry_for(table), memory_order_relaxed) != table)
        return _URC_END_OF_STACK;
    *landing = lsda_find(context, catches, exception);
    bool goes_on = landing->kind == LANDING_NONE || landing->kind == LANDING_HANDLER;
    return goes_on ? _URC_NO_REASON : _URC_END_OF_STACK;
}

_Unwind_Reason_Code __objc_personality_v0(int version, _Unwind_Action actions,
                                          _Unwind_Exception_Class kind,
                                          struct _Unwind_Exception *exception,
                                          struct _Unwind_Context *context)
{
    native_exception_t *native = as_native(exception);
    const struct objro_cxx *cxx = cxx_library;
    if (cxx && !native) return cxx->personality(version, actions, kind, exception, context);

    landing_t landing;
    if (native && (actions & (_UA_HANDLER_FRAME | _UA_FORCE_UNWIND))) {
        landing = native->landing;
    } else {
        // A thread's exit is not searched for, but @finally, a catch-all, must run for it.
        bool may_catch = actions & (_UA_SEARCH_PHASE | _UA_HANDLER_FRAME | _UA_FORCE_UNWIND);
        landing = lsda_find(context, may_catch ? catches : NULL, exception);
    }
    if (unlikely(landing.kind == LANDING_FORBIDDEN)) {
        objc_begin_catch(exception);
        objc_terminate();
    }
    if (actions & _UA_SEARCH_PHASE) {
        const void *table = (const void *)_Unwind_GetLanguageSpecificData(context);
        atomic_store_explicit(entry_for(table), table, memory_order_relaxed);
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
