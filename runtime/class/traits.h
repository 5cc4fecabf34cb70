// Tracks which classes override the methods that the runtime would rather not send, and keeps
// their FAST_ flags true to that. A trait, once gained, is kept. The functions need runtime_lock.
#pragma once

#include "runtime/class/class.h"
#include "runtime/support/size_class.h"

void traits_start(void);

// The RW_ flags that a class gets by defining the selector.
uint32_t traits_of_selector(SEL sel);

// The RW_ flags that a class or metaclass starts with, from its methods and its superclass.
uint32_t traits_of_new_class(const class_ro_t *ro, Class superclass);

// Gives the class the flags, and its descendants the traits among them.
void traits_add(Class cls, uint32_t flags);

// Works out the FAST_ flags and size class of a class and its metaclass from their RW_ flags.
void traits_refresh(Class cls);

// The size class for an instance of this size, with any prefix; 0 if it has none. Needs no lock.
static inline unsigned instance_size_class(Class cls, size_t size)
{
    size_t alignment = class_alignment(cls);
    if (class_flags(cls) & RW_SWIFT) return 0;
    return flags_give_prefix(class_flags(cls))
               ? slot_size_class(sizeof(uintptr_t) + size, alignment)
               : heap_size_class(size, alignment);
}
