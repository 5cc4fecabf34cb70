// Decides which @catch takes an object, for our personality routine and for C++'s.
#include "runtime/class/class_of.h"
#include "runtime/class/realize.h"
#include "runtime/exceptions/exception.h"

#include <stdatomic.h>

static int is_kind_of(Class type, id object)
{
    return class_descends_from(class_ready(class_of(object)), type);
}

static _Atomic objc_exception_matcher matcher;

objc_exception_matcher objc_setExceptionMatcher(objc_exception_matcher function)
{
    return atomic_exchange(&matcher, function) ?: is_kind_of;
}

bool exception_matches(const struct objc_typeinfo *type, id object)
{
    if (type == &OBJC_EHTYPE_id) return true;
    return type->cls && (atomic_load(&matcher) ?: is_kind_of)(type->cls, object);
}

// libstdc++ calls this __do_catch, and libc++abi can_catch. `caught` becomes the handler's value.
static bool cxx_can_catch(const struct objc_typeinfo *type, const struct objc_typeinfo *thrown,
                          id *caught)
{
    if (thrown->vtable != TYPEINFO_VTABLE) return false;
    id object = ((const cxx_exception_t *)thrown)->object;
    if (!exception_matches(type, object)) return false;
    *caught = object;
    return true;
}

static bool cxx_no(void)
{
    return false;
}

// Both libraries' type_info classes have the matcher in the fifth place. The other functions
// destroy the type, or ask whether it is a pointer, a function or a C++ class's descendant.
const void *objc_ehtype_vtable[] = {
    NULL, &OBJC_EHTYPE_id, cxx_no, cxx_no, cxx_no, cxx_no, cxx_can_catch, cxx_no, cxx_no, cxx_no,
};

const struct objc_typeinfo OBJC_EHTYPE_id = {TYPEINFO_VTABLE, "id", Nil};
