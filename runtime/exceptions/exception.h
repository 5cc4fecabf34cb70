// What throwing, matching and the personality routine share.
//
// An object travels in one of two forms. At first it is "native", an exception of our own. Once a
// C++ library is known, it is a C++ exception, so that C++ handlers can hold and rethrow it.
#pragma once

#include "runtime/exceptions/cxx.h"
#include "runtime/exceptions/lsda.h"

#define NATIVE_KIND UINT64_C(0x4f42524f4f424a43) // "OBROOBJC": vendor, then language

// As clang writes it for @catch. It begins like a std::type_info.
struct objc_typeinfo {
    const void *const *vtable;
    const char *name;
    Class cls; // null for id, and for a weak class that is absent
};
#define TYPEINFO_VTABLE (objc_ehtype_vtable + 2)

// A running handler that is not the C++ library's to track.
typedef struct handler {
    struct handler *outer;
    struct _Unwind_Exception *exception;
    unsigned entries;            // more than 1 when caught again inside its own handler
    unsigned outer_cxx_handlers; // those that were running between this one and `outer`
    bool rethrown;
} handler_t;

typedef struct {
    struct _Unwind_Exception header;
    id object;
    landing_t landing; // kept from the search, for the jump
    handler_t handler;
} native_exception_t;

// Each has a type of its own, which is all that C++ tells us of the current exception.
typedef struct {
    struct objc_typeinfo type;
    id object;
} cxx_exception_t;

static inline native_exception_t *as_native(struct _Unwind_Exception *exception)
{
    return exception->exception_class == NATIVE_KIND ? (native_exception_t *)exception : NULL;
}

// Null until a shim has run; then it never changes.
extern const struct objro_cxx *_Atomic cxx_library;

// The usual unwinding decodes each frame twice: to find a handler, and to run clean-ups on the way
// to it. Where no frame before the handler has anything to run, one pass does. This is the stop
// function for that pass. At any other frame it gives up, and nothing has been unwound.
_Unwind_Reason_Code exception_try_one_pass(int version, _Unwind_Action actions,
                                           _Unwind_Exception_Class kind,
                                           struct _Unwind_Exception *exception,
                                           struct _Unwind_Context *context, void *unused);

bool exception_matches(const struct objc_typeinfo *type, id object);
// Runs the uncaught handler, and then prints the object.
void exception_report_uncaught(id object);
