// From clean to realized. Call these without runtime_lock unless they say otherwise. Given a
// pointer that is no class, they stop the program.
#pragma once

#include "runtime/class/record.h"

// Returns the class, realized; Nil for Nil, and if a weakly imported ancestor is absent.
Class class_realize(Class cls);
EXPORT void objro_realize_class(Class cls);

// The same for hot paths: it trusts a class that looks realized.
static inline Class class_ready(Class cls)
{
    bool ready = cls && class_is_realized(cls) && class_flags(cls) & RW_READY;
    return likely(ready) ? cls : class_realize(cls);
}

// Makes a class and its metaclass live, below a realized superclass. Needs runtime_lock.
void class_pair_realize(const class_pair_t *pair, Class superclass, uint32_t flags);

// Moves a realized class and its metaclass below another class. Needs runtime_lock.
void class_reparent(Class cls, Class superclass);
