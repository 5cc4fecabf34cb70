// What packed objects of format 1 may refer to. Their optimized code has three calls in line, and
// falls back on these names. The line for class_respondsToSelector never matches today's cache.
#include "runtime/support/compiler.h"

#include <objc/runtime.h>

EXPORT const uintptr_t objro_cache_stubs[2] = {0};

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
