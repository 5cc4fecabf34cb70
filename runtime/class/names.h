// Classes by name. All of it needs runtime_lock.
#pragma once

#include "runtime/class/class.h"
#include "runtime/support/map.h"

// Classes made at run time, registered or not, by the hash of their names.
extern map_t made_classes;

// Gives the name to a class made at run time, unless a class has it.
bool class_claim_name(const char *name, Class cls);

// Warns if another image has a class with the name of this one.
void class_warn_of_namesake(const class_ro_t *ro);
