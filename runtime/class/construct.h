// Classes made at run time: their start and their end.
#pragma once

#include "runtime/class/class.h"

// Makes an unregistered class and its metaclass in the given objects, below a realized superclass
// or as a root. `like`, if not Nil, gives the ivars. Returns false if the name is taken, or the
// superclass cannot have this subclass. All three need runtime_lock.
bool class_construct(Class cls, Class meta, Class superclass, const char *name, Class like);

// Closes the class to ivars, and lets its name find it.
void class_register(Class cls);

// Frees all that the class and its metaclass own, and zeroes their objects.
void class_destruct(Class cls);

// Whether a class lives at the address. It does not read the address. Call it without the lock.
bool is_class_address(const void *address);
