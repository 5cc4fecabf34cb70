// Reading and changing an object's class.
#include "runtime/class/construct.h"
#include "runtime/class/realize.h"
#include "runtime/class/traits.h"
#include "runtime/object/instance.h"
#include "runtime/object/side_data.h"

#include <valgrind/memcheck.h>

Class object_getClass(id object)
{
    return class_of(object);
}

const char *object_getClassName(id object)
{
    return class_getName(class_of(object));
}

BOOL object_isClass(id object)
{
    Class cls = class_of(object);
    return cls && class_record(cls)->flags & RO_META;
}

// Frameworks make objects by calling object_setClass on memory of their own, and do not always zero
// it first. So the old word is not followed unless a class is known to live where it points.
static bool is_isa(uintptr_t word)
{
    bool is_well_formed = word & ISA_PACKED || !(word & ~(uintptr_t)ISA_CLASS_MASK);
    return word && is_well_formed && is_class_address(isa_class(word));
}

// An object with a raw isa has no room for flags. Its new class must say what its old one did.
static void carry_over(id object, Class old, Class cls)
{
    class_set_flags(cls, class_flags(old) & RW_RAW_SIDE_DATA);
    if (class_is_fast(cls, FAST_COUNT_IN_PREFIX) || !count_of(object).word) return;
    HOLD(runtime_lock);
    traits_add(cls, RW_GIVEN_PREFIXED);
}

Class object_setClass(id object, Class cls)
{
    if (!object) return Nil;
    if (!is_in_memory(object))
        fatal("the class of tagged pointer %p cannot change", (void *)object);
    if (!class_realize(cls)) fatal("%p cannot be given a class of Nil", (void *)object);

    // The word is about to be written, and is_isa copes with any value.
    VALGRIND_MAKE_MEM_DEFINED_IF_ADDRESSABLE(object, sizeof(uintptr_t));
    if (!isa_load(object) && packed_class_ro(object)) class_realize((Class)object);
    count_t isa = {(uintptr_t *)object, isa_load(object)};
    if (isa.value == (uintptr_t)cls) return cls;
    if (!is_isa(isa.value)) {
        // Its allocator may have used the address before, for an object counted in the table.
        if (class_flags(cls) & RW_RAW_SIDE_DATA) count_forget(object);
        STORE(*isa.word, isa_for_new_instance(cls), RELEASE);
        return Nil;
    }
    Class old = isa_class(isa.value);
    if (!(isa.value & ISA_PACKED) && class_is_realized(old)) carry_over(object, old, cls);
    while (!count_replace(isa, (isa.value & ~(uintptr_t)ISA_CLASS_MASK) | (uintptr_t)cls, RELEASE))
        ;
    return isa_class(isa.value);
}
