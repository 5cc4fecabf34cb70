// Adding methods to a realized class and replacing their IMPs, with all that must follow: traits,
// and the caches of the class and its descendants. All of it needs runtime_lock.
#pragma once

#include "runtime/class/method.h"

// Rises with every change to what some message does. GNUstep reads it to check its own caches.
EXPORT extern uint64_t method_changes __asm__("objc_method_cache_version");
void count_change(void);

// Makes the method the extended class's own, in place of any other with its selector.
void method_install(Class cls, Method method);

// Adds a method. If the class has one with the selector, that one stays in force.
void method_add(Class cls, SEL sel, IMP imp, const char *types);

// Returns the IMP that the method had.
IMP method_set_imp(Method method, IMP imp);

// Exchanges two IMPs, as one step to any thread that sends.
void methods_exchange(Method first, Method second);

// Drops the selector, or all if it is null, from the caches of the class and its descendants.
void caches_invalidate(Class top, SEL sel);
