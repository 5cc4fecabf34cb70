// The tree of realized classes. A root class's descendants include its metaclass, and so every
// metaclass beneath. All of it needs runtime_lock.
#pragma once

#include "runtime/class/class.h"

// Makes the class a child of its `superclass` field, or a root; undoes that.
void tree_link(Class cls);
void tree_unlink(Class cls);

// The class after `cls` in a walk of `top` and its descendants, parents first. With `skip`, it
// passes over the descendants of `cls`.
static inline Class tree_next(Class cls, Class top, bool skip)
{
    if (!skip && class_rw(cls)->first_subclass) return class_rw(cls)->first_subclass;
    while (cls != top && !class_rw(cls)->next_sibling)
        cls = cls->superclass;
    return cls == top ? Nil : class_rw(cls)->next_sibling;
}

#define CLASS_TREE_EACH(cls, top) for (Class cls = (top); cls; cls = tree_next(cls, top, false))
