// The calls that find and describe ivars.
#include "runtime/reflect/ivar.h"

#include "runtime/class/realize.h"
#include "runtime/support/list.h"

#include <string.h>

const char *ivar_getName(Ivar ivar)
{
    return ivar ? rel_follow(&ivar->name) : NULL;
}

ptrdiff_t ivar_getOffset(Ivar ivar)
{
    return ivar ? ivar_offset(ivar) : 0;
}

Ivar ivar_of_class(Class cls, const char *name)
{
    const span_t *ivars = &class_ro(cls)->ivars;
    Ivar items = span_items(ivars);
    for (uint32_t i = 0; i < ivars->count; i++)
        if (items[i].name && strcmp(rel_follow(&items[i].name), name) == 0) return &items[i];
    return NULL;
}

Ivar class_getInstanceVariable(Class cls, const char *name)
{
    Ivar ivar = NULL;
    for (cls = name ? class_realize(cls) : Nil; cls && !ivar; cls = class_superclass(cls))
        ivar = ivar_of_class(cls, name);
    return ivar;
}

Ivar class_getClassVariable(Class cls, const char *name)
{
    return class_realize(cls) ? class_getInstanceVariable(cls->isa, name) : NULL;
}

Ivar *class_copyIvarList(Class cls, unsigned *count)
{
    list_t list = {0};
    const span_t *ivars = class_realize(cls) ? &class_ro(cls)->ivars : NULL;
    for (uint32_t i = 0; ivars && i < ivars->count; i++)
        list_add(&list, (Ivar)span_items(ivars) + i);
    return list_hand_over(&list, count);
}

size_t class_getInstanceSize(Class cls)
{
    return class_realize(cls) ? class_instance_size(cls) : 0;
}

const uint8_t *class_getIvarLayout(Class cls)
{
    return cls ? rel_follow(&objro_class_ro(cls)->ivar_layout) : NULL;
}

const uint8_t *class_getWeakIvarLayout(Class cls)
{
    return cls ? rel_follow(&objro_class_ro(cls)->weak_ivar_layout) : NULL;
}
