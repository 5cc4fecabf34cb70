// What throwing, matching and the personality routine share.
//
// An object travels in one of two forms. At first it is "native", an exception of our own. Once a
// C++ library is known, it is a C++ exception, so that C++ handlers can hold and rethrow it.
#pragma once

#include "runtime/exceptions/cxx.h"
#include "runtime/exceptions/lsda.h"
#include "runtime/support/compiler.h"
#include "runtime/support/thread.h"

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
    unsigned *cxx_uncaught; // see cxx_uncaught_count()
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

// Whether a C++ exception is one of ours, with an object in it.
bool exception_carries_object(const struct _Unwind_Exception *exception);

// The foreign exception that this thread's next handler takes in a box; see foreign.h.
HIDDEN extern THREAD_LOCAL struct _Unwind_Exception *exception_to_box;

bool exception_matches(const struct objc_typeinfo *type, id object);
// Runs the uncaught handler, and then prints the object.
void exception_report_uncaught(id object);
