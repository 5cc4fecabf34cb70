// What packed objects of format 1 may refer to. Their optimized code has three calls in line, and
// falls back on these names. The line for class_respondsToSelector reads the method cache.
#include "runtime/class/method.h"

// The values of a bucket for which that line falls back, and for which it answers NO.
EXPORT intptr_t objro_cache_stubs[2];

__attribute__((constructor(101))) static void note_missing_value(void)
{
    objro_cache_stubs[1] = -(intptr_t)&missing_method;
}

EXPORT Class objro_object_class(id object)
{
    return object_getClass(object);
}

EXPORT Class objro_class_superclass(Class cls)
{
    return class_getSuperclass(cls);
}

EXPORT BOOL objro_class_responds(Class cls, SEL name)
{
    return class_respondsToSelector(cls, name);
}
