// Tracks which classes override the methods that the runtime would rather not send, and keeps
// their fast flags true to that. A trait, once gained, is kept. All of it needs runtime_lock.
#pragma once

#include "runtime/class/class.h"

// The RW_ flags that a class gets by defining the selector; by defining all of a list.
uint32_t traits_of_selector(SEL sel);
uint32_t traits_of_methods(const span_t *methods);

// Gives the class the flags, and its descendants the traits among them.
void traits_add(Class cls, uint32_t flags);

// Works out the fast flags and size class of a class and its metaclass from their RW_ flags.
void traits_refresh(Class cls);
