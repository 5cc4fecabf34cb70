// From clean to realized. Call these without runtime_lock unless they say otherwise. Given a
// pointer that is no class, they stop the program.
#pragma once

#include "runtime/class/class.h"

enum { HIERARCHY_DEPTH_LIMIT = 4096 };

// The record of a class, which stays in the state it is in.
EXPORT const class_ro_t *objro_class_ro(Class cls);

// The same, but null if the zero-filled memory at `address` is no class.
const class_ro_t *clean_class_ro(void *address);

// The same, but only in images already registered.
const class_ro_t *registered_class_ro(const void *address);

// Returns the class, realized; Nil for Nil, and if a weakly imported ancestor is absent.
Class class_realize(Class cls);
EXPORT void objro_realize_class(Class cls);

// class_realize for the class of an object in use. It also waits for a block class that another
// thread is building.
Class class_make_ready(Class cls);

// The same for hot paths: it trusts a class that looks realized.
static inline Class class_ready(Class cls)
{
    bool ready = cls && class_is_realized(cls) &&
                 (class_flags(cls) & (RW_READY | RW_UNREGISTERED)) == RW_READY;
    return likely(ready) ? cls : class_make_ready(cls);
}

// The class that a reference in an image means; Nil if there is none, or it is absent.
Class class_ref_resolve(const class_ref_t *ref);

// Whether a weakly imported ancestor is absent. Realizes nothing.
bool class_is_absent(const class_ro_t *ro);

// The root class above a class or metaclass. Realizes nothing.
Class class_root(Class cls);

// Makes a class and its metaclass live, below a realized superclass. Needs runtime_lock.
void class_pair_realize(const class_pair_t *pair, Class superclass, uint32_t flags);

// Set once any image has a weak import that is absent.
extern bool weak_classes_are_absent;
