// Finding a class's methods, and their implementations. All of it needs runtime_lock.
#pragma once

#include "runtime/class/class.h"

// A method made at run time. Its method_t has no `types`, which is how it is told apart.
typedef struct {
    method_t method;
    Class owner;
    IMP imp;
    bool has_types;
    char types[];
} added_method_t;

// The first method of a sorted list with the selector, or null.
Method methods_search(const span_t *methods, SEL sel);

// The method that the class itself has; that it has or inherits. Null if there is none.
Method method_of_class(Class cls, SEL sel);
Method method_inherited(Class cls, SEL sel);

IMP method_imp(Method method);

// Makes the method the extended class's own. Returns whether a cache at or below the class may now
// be wrong: a selector that is new to them, as most are, needs no walk over every subclass.
bool method_install(Class cls, Method method);

// Drops what is kept beside the methods of a class that is being disposed of.
void methods_forget(Class cls);
