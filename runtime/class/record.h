// A clean class: from its zero-filled object to its record, and from there to its ancestors.
// Nothing here realizes a class. Call these without runtime_lock, unless they say otherwise.
#pragma once

#include "runtime/class/class.h"

enum { HIERARCHY_DEPTH_LIMIT = 4096 };

// The record of a class in any state. Given a pointer that is no class, it stops the program.
EXPORT const class_ro_t *objro_class_ro(Class cls);

// The same for hot paths: it trusts a class that looks realized.
static inline const class_ro_t *class_record(Class cls)
{
    return likely(class_is_realized(cls)) ? class_ro(cls) : objro_class_ro(cls);
}

// Whether the class is realized. It stops the program if the pointer is clearly no class.
bool class_check_realized(Class cls);

// The record of the class object at the address, if that is in a registered image; else null. It
// does not read the address, and may be called under any lock.
const class_ro_t *packed_class_ro(const void *address);

// The record of the zero-filled memory at the address, or null if it is no clean class. The memory
// may have been filled in by the time this returns.
const class_ro_t *clean_class_ro(const void *address);

// The class that a reference in an image means; Nil if there is none, or it is absent. May be
// called under any lock.
Class class_ref_resolve(const class_ref_t *ref);

// One step up from a clean class; null at the top. `depth` counts the steps so far.
const class_ro_t *superclass_ro(const class_ro_t *ro, unsigned depth);

// The superclass of a class or metaclass that may be clean.
Class clean_class_superclass(Class cls);

// The root class above a class or metaclass.
Class class_root(Class cls);

// Set once any image has a weak import that is absent.
HIDDEN extern bool weak_classes_are_absent;

bool ancestor_is_absent(const class_ro_t *ro);

// Whether a weakly imported ancestor is absent. Such a class acts as nil.
static inline bool class_is_absent(const class_ro_t *ro)
{
    return unlikely(LOAD(weak_classes_are_absent, RELAXED)) && ancestor_is_absent(ro);
}
