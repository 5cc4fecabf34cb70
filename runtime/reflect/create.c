// The calls that make a class at run time, give it ivars, copy one, and dispose of one.
#include "loader/format/hash.h"
#include "runtime/class/change.h"
#include "runtime/class/construct.h"
#include "runtime/class/hooks.h"
#include "runtime/class/made.h"
#include "runtime/class/realize.h"
#include "runtime/object/side_data.h"
#include "runtime/reflect/ivar.h"
#include "runtime/support/arena.h"
#include "runtime/support/memory.h"

#include <objro/spi.h>

enum { LARGEST_ALIGNMENT = 20 }; // log2

static bool prepare_superclass(Class superclass)
{
    runtime_start();
    return !superclass || class_realize(superclass);
}

Class objc_initializeClassPair(Class superclass, const char *name, Class cls, Class meta)
{
    if (!name || !cls || !meta || !prepare_superclass(superclass)) return Nil;
    HOLD(runtime_lock);
    return class_construct(cls, meta, superclass, name, Nil) ? cls : Nil;
}

// `like`, if not Nil, gives the ivars.
static Class allocate_pair(Class superclass, const char *name, size_t extra, Class like)
{
    if (!name || extra > INT32_MAX || !prepare_superclass(superclass)) return Nil;
    size_t size = (sizeof(struct objc_class) + extra + 7) & ~(size_t)7;
    HOLD(runtime_lock);
    Class cls = arena_take(ARENA_RECORDS, 2 * size);
    if (!class_construct(cls, (Class)((char *)cls + size), superclass, name, like)) {
        arena_give(ARENA_RECORDS, cls, 2 * size);
        return Nil;
    }
    ro_made(class_ro(cls))->objects_size = 2 * size;
    return cls;
}

Class objc_allocateClassPair(Class superclass, const char *name, size_t extraBytes)
{
    return allocate_pair(superclass, name, extraBytes, Nil);
}

static bool is_open(Class cls)
{
    return (class_flags(cls) & (RW_UNREGISTERED | RW_META)) == RW_UNREGISTERED;
}

static bool is_made(Class cls)
{
    return cls && (objro_class_ro(cls)->flags & (RO_MADE | RO_META)) == RO_MADE;
}

// Only a name whose hash has been seen needs a search of the ivars.
static bool claim_ivar_name(Class cls, const char *name)
{
    map_t *seen = &ro_made(class_ro(cls))->ivar_names;
    return !map_put(seen, name_hash(name), cls) || !ivar_of_class(cls, name);
}

BOOL class_addIvar(Class cls, const char *name, size_t size, uint8_t alignment, const char *types)
{
    if (!is_made(cls) || size > INT32_MAX || alignment > LARGEST_ALIGNMENT) return NO;
    if (name && !*name) name = NULL;
    if (!types) types = "";
    HOLD(runtime_lock);
    class_rw_t *rw = class_rw(cls);
    size_t mask = ((size_t)1 << alignment) - 1, offset = (rw->instance_size + mask) & ~mask;
    if (!is_open(cls) || offset + size > INT32_MAX || (name && !claim_ivar_name(cls, name)))
        return NO;

    made_t *made = made_with_room(cls, text_size(name) + text_size(types));
    class_ro_t *ro = &made->pair.cls;
    ivar_t *ivar = &made->ivars[ro->ivars.count++];
    *ivar = (ivar_t){.offset = offset, size, alignment};
    made_set_text(made, &ivar->name, name);
    made_set_text(made, &ivar->type, types);
    rw->instance_size = ro->instance_size = offset + size;
    if (alignment > ro->alignment) ro->alignment = alignment;
    uint32_t flags = class_flags(cls), old = flags >> RW_ALIGNMENT_SHIFT;
    if (alignment > old)
        STORE(rw->flags, flags + ((alignment - old) << RW_ALIGNMENT_SHIFT), RELAXED);
    return YES;
}

static void set_layout(Class cls, const uint8_t *layout, bool weak)
{
    if (!is_made(cls)) return;
    HOLD(runtime_lock);
    if (!is_open(cls)) return;
    made_t *made = made_with_room(cls, text_size((const char *)layout));
    class_ro_t *ro = &made->pair.cls;
    made_set_text(made, weak ? &ro->weak_ivar_layout : &ro->ivar_layout, layout);
}

void class_setIvarLayout(Class cls, const uint8_t *layout)
{
    set_layout(cls, layout, false);
}

void class_setWeakIvarLayout(Class cls, const uint8_t *layout)
{
    set_layout(cls, layout, true);
}

void objc_registerClassPair(Class cls)
{
    if (!cls) return;
    if (!is_made(cls) || !is_open(cls)) {
        inform("objc_registerClassPair: %s is already registered", class_getName(cls));
        return;
    }
    HOLD(runtime_lock);
    class_register(cls);
}

// Among methods of one name the list has the winner first, and method_add keeps the first.
static void copy_methods(Class to, Class from)
{
    unsigned count;
    Method *methods = class_copyMethodList(from, &count);
    HOLD(runtime_lock);
    for (unsigned i = 0; i < count; i++)
        method_add(to, method_getName(methods[i]), method_getImplementation(methods[i]),
                   method_getTypeEncoding(methods[i]));
    free(methods);
}

static void copy_properties(Class to, Class from)
{
    unsigned count;
    objc_property_t *properties = class_copyPropertyList(from, &count);
    for (unsigned i = 0; i < count; i++) {
        const char *name = property_getName(properties[i]);
        unsigned attribute_count;
        objc_property_attribute_t *attributes =
            property_copyAttributeList(class_getProperty(from, name), &attribute_count);
        class_replaceProperty(to, name, attributes, attribute_count);
        free(attributes);
    }
    free(properties);
}

Class objc_duplicateClass(Class original, const char *name, size_t extraBytes)
{
    if (!class_realize(original) || class_flags(original) & (RW_META | RW_SWIFT)) return Nil;
    Class cls = allocate_pair(class_superclass(original), name, extraBytes, original);
    if (!cls) return Nil;
    copy_methods(cls, original);
    copy_methods(cls->isa, class_own_meta(original));
    copy_properties(cls, original);
    copy_properties(cls->isa, class_own_meta(original));
    unsigned count;
    Protocol **protocols = class_copyProtocolList(original, &count);
    for (unsigned i = 0; i < count; i++)
        class_addProtocol(cls, protocols[i]);
    free(protocols);
    class_setVersion(cls, class_getVersion(original));
    objc_registerClassPair(cls);
    return cls;
}

void objc_disposeClassPair(Class cls)
{
    if (!cls) return;
    if (!is_made(cls)) {
        inform("objc_disposeClassPair: %s was not made at run time", class_getName(cls));
        return;
    }
    side_data_clear((id)cls);
    side_data_clear((id)class_own_meta(cls));
    HOLD(runtime_lock);
    class_destruct(cls);
}
