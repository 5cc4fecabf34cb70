// Making classes at run time, and disposing of them.
#include "loader/format/hash.h"
#include "runtime/class/ext.h"
#include "runtime/class/ivar.h"
#include "runtime/class/made.h"
#include "runtime/class/method.h"
#include "runtime/class/names.h"
#include "runtime/class/realize.h"
#include "runtime/class/traits.h"
#include "runtime/class/tree.h"
#include "runtime/dispatch/cache.h"
#include "runtime/object/side_data.h"
#include "runtime/process/register.h"
#include "runtime/support/arena.h"

#include <objro/spi.h>
#include <stdlib.h>

enum { LARGEST_ALIGNMENT = 20 }; // log2

// Other threads may be reading the zeros of a block class.
static void clear_object(Class cls)
{
    static const struct objc_class zeros;
    if (memcmp(cls, &zeros, sizeof zeros) != 0) *cls = zeros;
}

// `like` gives the ivars; Nil means none.
static Class initialize_pair(Class superclass, const char *name, Class cls, Class meta, Class like)
{
    runtime_start();
    if (!name || (superclass && !class_realize(superclass))) return Nil;
    HOLD(runtime_lock);
    if (superclass && class_flags(superclass) & (RW_UNREGISTERED | RW_META)) return Nil;
    unsigned depth = 0;
    for (Class above = superclass; above; above = above->superclass)
        if (++depth == HIERARCHY_DEPTH_LIMIT) return Nil;
    if (!class_claim_name(name, cls)) return Nil;

    uint32_t start = superclass ? class_rw(superclass)->instance_size : 0;
    class_ro_t bare = {superclass ? 0 : RO_ROOT, start,
                       .instance_size = superclass ? start : sizeof(Class)};
    made_t *made = made_create(like ? class_ro(like) : &bare, name, 0, 0);
    if (like) {
        made->pair.cls.instance_start = class_instance_start(like);
        made->pair.cls.instance_size = class_rw(like)->instance_size;
    }
    made->cls = cls;
    made->meta = meta;
    clear_object(cls);
    clear_object(meta);
    class_pair_realize(&made->pair, superclass, RW_UNREGISTERED | RW_LOADED);
    return cls;
}

Class objc_initializeClassPair(Class superclass, const char *name, Class cls, Class meta)
{
    return cls && meta ? initialize_pair(superclass, name, cls, meta, NULL) : Nil;
}

static Class allocate_pair(Class superclass, const char *name, size_t extra, Class like)
{
    if (extra > INT32_MAX) return Nil;
    size_t size = (sizeof(struct objc_class) + extra + 7) & ~(size_t)7;
    char *objects = calloc(2, size);
    Class cls =
        objects ? initialize_pair(superclass, name, (Class)objects, (Class)(objects + size), like)
                : Nil;
    if (cls)
        ro_made(class_ro(cls))->owns_objects = true;
    else
        free(objects);
    return cls;
}

Class objc_allocateClassPair(Class superclass, const char *name, size_t extraBytes)
{
    return allocate_pair(superclass, name, extraBytes, NULL);
}

static bool is_open(Class cls)
{
    return (class_flags(cls) & (RW_UNREGISTERED | RW_META)) == RW_UNREGISTERED;
}

static bool is_made(Class cls)
{
    return cls && (objro_class_ro(cls)->flags & (RO_MADE | RO_META)) == RO_MADE;
}

BOOL class_addIvar(Class cls, const char *name, size_t size, uint8_t alignment, const char *types)
{
    if (!is_made(cls) || size > INT32_MAX || alignment > LARGEST_ALIGNMENT) return NO;
    if (name && !*name) name = NULL;
    if (!types) types = "";
    HOLD(runtime_lock);
    class_rw_t *rw = class_rw(cls);
    size_t mask = ((size_t)1 << alignment) - 1, offset = (rw->instance_size + mask) & ~mask;
    if (!is_open(cls) || (name && ivar_of_class(cls, name)) || offset + size > INT32_MAX) return NO;

    made_t *made = made_with_room(cls, (name ? strlen(name) : 0) + strlen(types) + 2);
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
    made_t *made = made_with_room(cls, layout ? strlen((const char *)layout) + 1 : 0);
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
    __atomic_fetch_and(&class_rw(cls->isa)->flags, ~RW_UNREGISTERED, __ATOMIC_RELEASE);
    __atomic_fetch_and(&class_rw(cls)->flags, ~RW_UNREGISTERED, __ATOMIC_RELEASE);
    traits_refresh(cls);
}

static void copy_members(Class to, Class from)
{
    unsigned count;
    Method *methods = class_copyMethodList(from, &count);
    for (unsigned i = 0; i < count; i++)
        class_addMethod(to, method_getName(methods[i]), method_getImplementation(methods[i]),
                        method_getTypeEncoding(methods[i]));
    free(methods);

    objc_property_t *properties = class_copyPropertyList(from, &count);
    for (unsigned i = 0; i < count; i++) {
        unsigned attribute_count;
        objc_property_attribute_t *attributes =
            property_copyAttributeList(properties[i], &attribute_count);
        class_addProperty(to, property_getName(properties[i]), attributes, attribute_count);
        free(attributes);
    }
    free(properties);
}

Class objc_duplicateClass(Class original, const char *name, size_t extraBytes)
{
    if (!class_realize(original) || class_flags(original) & (RW_META | RW_SWIFT)) return Nil;
    Class cls = allocate_pair(class_superclass(original), name, extraBytes, original);
    if (!cls) return Nil;
    copy_members(cls, original);
    copy_members(cls->isa, original->isa);
    unsigned count;
    Protocol **protocols = class_copyProtocolList(original, &count);
    for (unsigned i = 0; i < count; i++)
        class_addProtocol(cls, protocols[i]);
    free(protocols);
    class_setVersion(cls, class_getVersion(original));
    objc_registerClassPair(cls);
    return cls;
}

static void tear_down(Class cls)
{
    tree_unlink(cls);
    cache_free(cls);
    methods_forget(cls);
    if (class_ext(cls)) ext_free(class_ext(cls));
}

// A root class's metaclass is among its children.
static Class first_subclass(Class cls)
{
    Class child = class_rw(cls)->first_subclass;
    return child == cls->isa ? class_rw(child)->next_sibling : child;
}

void objc_disposeClassPair(Class cls)
{
    if (!cls) return;
    if (!is_made(cls)) {
        inform("objc_disposeClassPair: %s was not made at run time", class_getName(cls));
        return;
    }
    side_data_clear((id)cls);
    side_data_clear((id)cls->isa);

    HOLD(runtime_lock);
    made_t *made = ro_made(class_ro(cls));
    const char *name = rel_follow(&made->pair.cls.name);
    if (first_subclass(cls))
        fatal("%s cannot be disposed of before its subclass %s", name,
              (const char *)rel_follow(&class_ro(first_subclass(cls))->name));
    map_remove(&made_classes, name_hash(name));
    class_rw_t *rw = class_rw(cls);
    tear_down(made->meta);
    tear_down(cls);
    arena_give(ARENA_CLASSES, rw, 2 * sizeof *rw);
    *cls = *made->meta = (struct objc_class){0};
    if (made->owns_objects) free(cls);
    made_free(made);
}
