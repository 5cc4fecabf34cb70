// Links and unlinks classes. Each class points at its first subclass and at its next sibling.
#include "runtime/class/tree.h"

#include "runtime/class/made.h"

// Points the link at the class. A class made at run time notes the link, so that disposing of it
// needs no search among its siblings.
static void set_link(Class *link, Class cls)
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
    set_link(&class_rw(cls)->next_sibling, *first);
    set_link(first, cls);
}

void tree_unlink(Class cls)
{
    assert_locked(runtime_lock);
    if (!cls->superclass) return;
    Class **back = made_back_link(cls);
    Class *link = back ? *back : &class_rw(cls->superclass)->first_subclass;
    while (*link != cls)
        link = &class_rw(*link)->next_sibling;
    set_link(link, class_rw(cls)->next_sibling);
    class_rw(cls)->next_sibling = Nil;
}
