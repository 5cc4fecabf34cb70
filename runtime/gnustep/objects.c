// libobjc2's meanings for the calls that keep, read and write objects. <objro/meanings.h> leads its
// callers here.
#include "runtime/gnustep/api.h"
#include "runtime/object/instance.h"
#include "runtime/object/pool.h"
#include "runtime/object/retain.h"
#include "runtime/object/side_data.h"
#include "runtime/object/weak.h"
#include "runtime/reflect/ivar.h"

#include <malloc.h>
#include <string.h>

// Base empties a pool by popping it, and pops it again later. It also pops the pools of a thread
// that has ended, on whichever thread releases the NSThread.
EXPORT void objc_autoreleasePoolPop_gnustep(void *pool)
{
    pool_pop_by_place(pool);
}

EXPORT id objc_initWeak_gnustep(id *variable, id object)
{
    return weak_init(variable, object, WEAK_AS_GNUSTEP);
}

EXPORT id objc_storeWeak_gnustep(id *variable, id object)
{
    return weak_store(variable, object, WEAK_AS_GNUSTEP);
}

EXPORT id objc_retainAutorelease_gnustep(id object)
{
    return _objc_rootAutorelease(retain_to_keep(object));
}

EXPORT id objc_storeStrong_gnustep(id *variable, id object)
{
    id old = *variable;
    *variable = object = retain_to_keep(object);
    objc_release(old);
    return object;
}

// The results of these two outlive a change of the value.

EXPORT id objc_getAssociatedObject_gnustep(id object, const void *key)
{
    return association_get_held(object, key);
}

EXPORT id object_getIvar_gnustep(id object, Ivar ivar)
{
    id value = object_getIvar(object, ivar);
    return value && ivar_is_strong(object, ivar) ? objc_retainAutorelease(value) : value;
}

// Key-value observing tries to change the class of any object, small ones too.
EXPORT Class object_setClass_gnustep(id object, Class cls)
{
    return is_in_memory(object) ? object_setClass(object, cls) : object_getClass(object);
}

// The size is of the whole copy.
EXPORT id object_copy_gnustep(id object, size_t size)
{
    size_t least = class_getInstanceSize(object_getClass(object));
    return object_copy(object, size > least ? size - least : 0);
}

// These two pass the address of the value, and not the value.

EXPORT Ivar object_getInstanceVariable_gnustep(id object, const char *name, void **address)
{
    Ivar ivar = ivar_of_object(object, name);
    if (ivar && address) *address = (char *)object + ivar_offset(ivar);
    return ivar;
}

EXPORT Ivar object_setInstanceVariable_gnustep(id object, const char *name, void *address)
{
    Ivar ivar = ivar_of_object(object, name);
    if (!ivar) return NULL;
    if (*ivar_getTypeEncoding(ivar) == _C_ID)
        object_setIvar(object, ivar, *(id *)address);
    else
        memcpy((char *)object + ivar_offset(ivar), address, ivar->size);
    return ivar;
}

// In place of malloc_usable_size. On libobjc2 an object's prefix is the start of a block of
// malloc's. Here it is one word short of a multiple of 16, where malloc's blocks seldom start.
EXPORT size_t objc_usableSize_gnustep(void *memory)
{
    bool may_be_prefix = (uintptr_t)memory % MALLOC_ALIGNMENT == sizeof(uintptr_t);
    id object = (id)((uintptr_t *)memory + 1);
    count_t count = may_be_prefix ? count_in_prefix(object, ISA_PACKED) : (count_t){0};
    return count.word ? prefixed_size(count) : malloc_usable_size(memory);
}

// The same for -fapple's malloc_size, which is given an object itself or any block of malloc's.
EXPORT size_t objro_malloc_size(const void *memory)
{
    if (!is_in_memory(memory)) return 0;
    count_t count = count_in_prefix((id)memory, ISA_PACKED);
    return count.word ? prefixed_size(count) - sizeof *count.word : malloc_usable_size((id)memory);
}
