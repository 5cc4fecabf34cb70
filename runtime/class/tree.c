#include "runtime/class/tree.h"

#include "runtime/class/made.h"

// Only classes made at run time, which come and go, have room to remember what points at them.
static void point(Class *link, Class cls)
{
    *link = cls;
    Class **back = cls ? made_back_link(cls) : NULL;
    if (back) *back = link;
}

void tree_link(Class cls)
{
    assert_locked(runtime_lock);
    if (!cls->superclass) return;
    Class *first = &class_rw(cls->superclass)->first_subclass;
    point(&class_rw(cls)->next_sibling, *first);
    point(first, cls);
}

void tree_unlink(Class cls)
{
    assert_locked(runtime_lock);
    if (!cls->superclass) return;
    Class **back = made_back_link(cls);
    Class *link = back ? *back : &class_rw(cls->superclass)->first_subclass;
    while (*link != cls)
        link = &class_rw(*link)->next_sibling;
    point(link, class_rw(cls)->next_sibling);
    class_rw(cls)->next_sibling = Nil;
}
