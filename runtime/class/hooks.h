// What this layer, and those above it, need from the top of the runtime. runtime/process/ defines
// the functions. Call them without runtime_lock.
#pragma once

#include "runtime/class/class.h"

HIDDEN extern bool runtime_started;
void runtime_start_slowly(void);

// libobjro's constructor does this, but another library's may call us first.
static inline void runtime_start(void)
{
    if (unlikely(!LOAD(runtime_started, ACQUIRE))) runtime_start_slowly();
}

// Registers any image in the file that holds the address, ahead of its constructor.
void register_image_at(const void *address);

// A few classes and objects are zero-filled storage that compiled code points at, and are built on
// first use: blocks' classes, and the empty collection literals. These build the one with the
// address or the name, and return false if there is none.
bool build_static_object(const void *address);
bool build_static_class_named(const char *name);

// Takes the place of free() under OBJRO_ZOMBIES. runtime/debug/ defines it.
void become_zombie(id object);

// libobjro's own NSObject, even if a framework's has taken over the usual symbol. runtime/root/
// defines it, and the class of protocols.
HIDDEN extern struct objc_class NSObject_class;

// Declares one of libobjro's classes, or a framework's of the same name.
#define CLASS_SYMBOL(name) extern struct objc_class name##_class __asm__("OBJC_CLASS_$_" #name)
CLASS_SYMBOL(Protocol);
