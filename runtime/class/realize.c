#include "runtime/class/realize.h"

#include "loader/process/images.h"
#include "runtime/blocks/classes.h"
#include "runtime/class/category.h"
#include "runtime/class/names.h"
#include "runtime/class/traits.h"
#include "runtime/class/tree.h"
#include "runtime/debug/trace.h"
#include "runtime/process/register.h"
#include "runtime/support/arena.h"

bool weak_classes_are_absent;

static __attribute__((noreturn)) void not_a_class(const void *address)
{
    fatal("%p is not a class", address);
}

static bool is_realized_class(Class cls)
{
    if (unlikely((intptr_t)cls < 4096 || (uintptr_t)cls % sizeof(Class))) not_a_class(cls);
    if (!class_is_realized(cls)) return false;
    if (unlikely(!arena_holds(class_rw(cls)))) not_a_class(cls);
    return true;
}

const class_ro_t *registered_class_ro(const void *address)
{
    HOLD(runtime_lock);
    const image_t *image = images_find(address);
    return image ? image_class_ro(image, address) : NULL;
}

const class_ro_t *clean_class_ro(void *address)
{
    const class_ro_t *ro = registered_class_ro(address);
    if (likely(ro)) return ro;
    if (block_class_build(address)) return class_ro(address);
    register_image_at(address); // its constructor may not have run yet
    return registered_class_ro(address);
}

const class_ro_t *objro_class_ro(Class cls)
{
    if (is_realized_class(cls)) return class_ro(cls);
    const class_ro_t *ro = clean_class_ro(cls);
    if (!ro) not_a_class(cls);
    return ro;
}

Class class_ref_resolve(const class_ref_t *ref)
{
    if (!*ref) return Nil;
    const import_t *import = class_ref_import(ref);
    return import ? *(Class *)rel_follow(&import->slot)
                  : rel_follow(&class_ref_local(ref)->cls.object);
}

// One step up from a clean class. `depth` counts the steps so far.
static const class_ro_t *superclass_ro(const class_ro_t *ro, unsigned depth)
{
    if (depth == HIERARCHY_DEPTH_LIMIT)
        fatal("the superclasses of %s form a cycle, or are more than %d deep",
              (const char *)rel_follow(&ro->name), HIERARCHY_DEPTH_LIMIT);
    const class_pair_t *local = class_ref_local(&ro->superclass);
    if (local) return &local->cls;
    Class superclass = class_ref_resolve(&ro->superclass);
    return superclass ? objro_class_ro(superclass) : NULL;
}

// The first realized class at or above this one, or else the topmost.
static const class_ro_t *climb(const class_ro_t *ro)
{
    const class_ro_t *above = &ro_pair(ro)->cls;
    for (unsigned depth = 0; above; depth++) {
        ro = above;
        above = class_is_realized(ro_object(ro)) ? NULL : superclass_ro(ro, depth);
    }
    return ro;
}

bool class_is_absent(const class_ro_t *ro)
{
    if (likely(!LOAD(weak_classes_are_absent, RELAXED))) return false;
    const class_ro_t *top = climb(ro);
    return top->superclass && !class_ref_resolve(&top->superclass);
}

Class class_root(Class cls)
{
    Class top = ro_object(climb(objro_class_ro(cls)));
    while (class_is_realized(top) && class_superclass(top))
        top = class_superclass(top);
    return top;
}

// Moves the ivars clear of a superclass that has grown. Returns the instance size.
static uint32_t slide_ivars(const class_ro_t *ro, Class superclass)
{
    const char *name = rel_follow(&ro->name);
    uint64_t slide =
        ivar_slide(class_rw(superclass)->instance_size, ro->instance_start, ro->alignment);
    if (likely(!slide)) return ro->instance_size;
    if (ro->flags & RO_FIXED_LAYOUT)
        fatal("%s was compiled for a smaller %s, with fixed ivar offsets: compile it again", name,
              (const char *)rel_follow(&class_ro(superclass)->name));
    if (ro->instance_size + slide > INT32_MAX) fatal("instances of %s are over 2 GiB", name);

    const ivar_t *ivars = span_items(&ro->ivars);
    for (uint32_t i = 0; i < ro->ivars.count; i++) {
        uint32_t *variable = rel_follow(&ivars[i].variable); // its low half, on x86-64
        if (variable) *variable += slide;
    }
    return ro->instance_size + slide;
}

static uint32_t first_flags(const class_ro_t *ro, Class superclass, bool is_nsobject)
{
    if (is_nsobject) return 0;
    uint32_t own = traits_of_methods(&ro->methods);
    return own | (superclass ? class_flags(superclass) & (RW_TRAITS | RW_SWIFT) : RW_CUSTOM_ALL);
}

static void publish(Class cls, Class isa, Class superclass, class_rw_t *rw, uintptr_t data_flags)
{
    STORE(cls->superclass, superclass, RELAXED);
    STORE(cls->isa, isa, RELEASE);
    STORE(cls->data, (uintptr_t)rw | data_flags, RELEASE);
}

void class_pair_realize(const class_pair_t *pair, Class superclass, uint32_t flags)
{
    assert_locked(runtime_lock);
    Class cls = ro_object(&pair->cls), meta = ro_object(&pair->meta);
    bool is_nsobject = cls == &NSObject_class;
    uint32_t alignment = superclass ? class_flags(superclass) >> RW_ALIGNMENT_SHIFT : 0;
    if (alignment < pair->cls.alignment) alignment = pair->cls.alignment;

    class_rw_t *rw = arena_take(ARENA_CLASSES, 2 * sizeof *rw);
    rw[0] = (class_rw_t){
        .flags = flags | first_flags(&pair->cls, superclass, is_nsobject) |
                 (pair->cls.swift ? RW_SWIFT : 0) | alignment << RW_ALIGNMENT_SHIFT,
        .instance_size = superclass ? slide_ivars(&pair->cls, superclass) : pair->cls.instance_size,
        .ro_or_ext = (uintptr_t)&pair->cls,
    };
    rw[1] = (class_rw_t){
        .flags = flags | RW_META |
                 first_flags(&pair->meta, superclass ? superclass->isa : Nil, is_nsobject),
        .instance_size = pair->meta.instance_size,
        .ro_or_ext = (uintptr_t)&pair->meta,
    };
    trace_class("realize", &pair->cls, NULL);

    publish(meta, superclass ? superclass->isa->isa : meta, superclass ? superclass->isa : cls,
            &rw[1], 0);
    publish(cls, meta, superclass, &rw[0], pair->cls.swift ? DATA_SWIFT : 0);
    tree_link(cls);
    tree_link(meta);
    if (!(pair->cls.flags & RO_MADE)) categories_attach_all(cls);
    traits_refresh(cls);
    class_set_flags(meta, RW_READY);
    class_set_flags(cls, RW_READY);
}

static Class realize(const class_ro_t *ro, unsigned depth)
{
    Class cls = ro_object(ro), superclass = Nil;
    if (class_is_realized(cls) && class_flags(cls) & RW_READY) return cls;
    if (ro->superclass) {
        const class_ro_t *above = superclass_ro(ro, depth);
        if (!above || !(superclass = realize(above, depth + 1))) return Nil;
    }
    HOLD(runtime_lock);
    if (class_is_realized(cls)) return cls;
    class_pair_realize(ro_pair(ro), superclass, 0);
    class_warn_of_namesake(ro);
    return cls;
}

Class class_realize(Class cls)
{
    if (!cls || likely(is_realized_class(cls) && class_flags(cls) & RW_READY)) return cls;
    return realize(&ro_pair(objro_class_ro(cls))->cls, 0) ? cls : Nil;
}

Class class_make_ready(Class cls)
{
    if (!class_realize(cls)) return Nil;
    if (unlikely(class_flags(cls) & RW_UNREGISTERED)) block_class_build(cls);
    return cls;
}

void objro_realize_class(Class cls)
{
    class_realize(cls);
}
