// Classes by name.
#pragma once

#include "runtime/class/class.h"
#include "runtime/support/map.h"
#include "runtime/support/memo.h"

#include <string.h>

// Records, by the address of the name that was asked for. Programs mostly ask with literals, which
// then need not be hashed.
HIDDEN extern memo_t recent_classes;

// The class with exactly this name, or Nil. Call these two without runtime_lock.
Class class_find(const char *name);

// The same, but it only knows the packed classes that class_find gave lately.
static inline Class class_find_recent(const char *name)
{
    const class_ro_t *ro = memo_get(&recent_classes, spread((uintptr_t)name));
    return likely(ro && strcmp(rel_target(&ro->name), name) == 0) ? rel_target(&ro->object) : Nil;
}

// The rest need runtime_lock.

// Classes made at run time, registered or not, by the hash of their names.
HIDDEN extern map_t made_classes;

// Gives the name to a class made at run time, unless a class has it.
bool class_claim_name(const char *name, Class cls);

// Call this when a name may have come to mean another class.
void class_forget_recent_names(void);

// Warns if another image has a class with the name of this one.
void class_warn_of_namesake(const class_ro_t *ro);
