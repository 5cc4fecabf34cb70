// Exceptions of other languages, when no C++ library has been introduced to handle them.
#pragma once

#include <objc/objc.h>
#include <unwind.h>

bool exception_is_cxx(const struct _Unwind_Exception *exception);

// The count behind std::uncaught_exceptions(), for this thread, in the C++ library that threw the
// exception. A handler must lower it, and a rethrow raise it again. Null if there is none to find.
unsigned *cxx_uncaught_count(const struct _Unwind_Exception *exception);

// The class that GNUstep wraps such an exception in, for a handler that names that class; or Nil.
Class exception_box_class(const struct _Unwind_Exception *exception);

// An autoreleased object of that class, which now owns the exception.
id exception_box(struct _Unwind_Exception *exception);

// If the object is such a box, this throws what is in it.
void exception_unbox(id object);
