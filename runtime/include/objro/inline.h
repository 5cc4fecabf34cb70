/* The usual cases of some of <objc/runtime.h>'s calls, in line when optimizing. That header
   includes this one. Define OBJRO_NO_INLINE to do without. No name that starts with objro_ here is
   for programs to use. */
#ifndef OBJRO_INLINE_H
#define OBJRO_INLINE_H

#include <objc/objc.h>
#include <stdint.h>

#define OBJRO_INLINE extern __inline__ __attribute__((__gnu_inline__))
#define OBJRO_LOAD(type, address) __atomic_load_n((const type *)(address), __ATOMIC_ACQUIRE)

/* Other names for the calls, which reach the library. */
OBJC_EXPORT Class objro_object_class(id object);
OBJC_EXPORT Class objro_class_superclass(Class cls);
OBJC_EXPORT BOOL objro_class_responds(Class cls, SEL name);

/* What a method cache holds for "look again", and for "the class has no such method". */
OBJC_EXPORT const uintptr_t objro_cache_stubs[2];

/* Reads the bucket of the class's method cache that `offset` comes to. Returns its key, or 0 if the
   buckets moved meanwhile. With no cache, the "bucket" is the class, whose isa is no selector. */
OBJRO_INLINE __attribute__((__always_inline__)) uintptr_t objro_cache_read(uintptr_t cls,
                                                                           uintptr_t offset,
                                                                           uintptr_t *imp)
{
    uintptr_t mask = OBJRO_LOAD(uint32_t, cls + 24), buckets = OBJRO_LOAD(uintptr_t, cls + 16);
    uintptr_t bucket = cls + buckets + (offset & mask), key = OBJRO_LOAD(uintptr_t, bucket);
    *imp = OBJRO_LOAD(uintptr_t, bucket + 8);
    return __builtin_expect(buckets == OBJRO_LOAD(uintptr_t, cls + 16), 1) ? key : 0;
}

#if defined(__OPTIMIZE__) && !defined(OBJRO_NO_INLINE) && !defined(__clang_analyzer__)

#if !OBJRO_HAS_FEATURE(objc_arc)
OBJRO_INLINE Class object_getClass(id object)
{
    uintptr_t isa = 0;
    if (__builtin_expect((intptr_t)object > 0, 1)) isa = OBJRO_LOAD(uintptr_t, (uintptr_t)object);
    isa &= 0x0000FFFFFFFFFFF8;
    return __builtin_expect(isa != 0, 1) ? (Class)isa : objro_object_class(object);
}

/* The word is 0 in a clean class, and in a root class. */
OBJRO_INLINE Class class_getSuperclass(Class cls)
{
    uintptr_t superclass = cls ? OBJRO_LOAD(uintptr_t, (uintptr_t)cls + 8) : 0;
    return __builtin_expect(superclass != 0, 1) ? (Class)superclass : objro_class_superclass(cls);
}
#endif

OBJRO_INLINE BOOL class_respondsToSelector(Class cls, SEL name)
{
    uintptr_t imp, key = (uintptr_t)(void *)name;
    if (__builtin_expect(cls && key && objro_cache_read((uintptr_t)cls, key, &imp) == key &&
                             imp != objro_cache_stubs[0],
                         1))
        return imp != objro_cache_stubs[1];
    return objro_class_responds(cls, name);
}

#endif

#undef OBJRO_INLINE
#undef OBJRO_LOAD

#endif
