// Finding the caches that a change of methods makes wrong. All of it needs runtime_lock.
#pragma once

#include "runtime/class/class.h"

// Drops the selector, or all if it is null, from the caches of the class and its descendants, and
// perhaps from others.
void invalidate_tree(Class top, SEL sel);

// The caches say what they gain, and what they hold when they are freed.
void invalidate_note_entry(Class cls, SEL sel);
void invalidate_forget_entry(Class cls, SEL sel);
