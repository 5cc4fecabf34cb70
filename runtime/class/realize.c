// Realizes a class: its ancestors first, then its ivars, its class_rw_t, its five words and its
// categories.
#include "runtime/class/realize.h"

#include "runtime/class/category.h"
#include "runtime/class/change.h"
#include "runtime/class/names.h"
#include "runtime/class/trace.h"
#include "runtime/class/traits.h"
#include "runtime/class/tree.h"
#include "runtime/support/arena.h"

// A class with fixed offsets has them compiled into its code, which then cannot follow a slide. If
// the program moves it below another class, it can still slide provided that it has no methods.
static bool can_slide(const class_pair_t *pair, Class superclass)
{
    const class_ro_t *ro = &pair->cls;
    if (!(ro->flags & RO_FIXED_LAYOUT)) return true;
    return ro->flags & RO_WRITABLE_OFFSETS && superclass != class_ref_resolve(&ro->superclass) &&
           !ro->methods.count && !pair->meta.methods.count;
}

// Moves the ivars clear of a superclass that has grown. Returns the instance size.
static uint32_t slide_ivars(const class_pair_t *pair, Class superclass)
{
    const class_ro_t *ro = &pair->cls;
    const char *name = rel_follow(&ro->name);
    uint64_t slide =
        ivar_slide(class_rw(superclass)->instance_size, ro->instance_start, ro->alignment);
    if (likely(!slide)) return ro->instance_size;
    if (!can_slide(pair, superclass))
        fatal("%s was compiled for a smaller %s, with fixed ivar offsets: compile it again", name,
              class_ro_name(superclass));
    if (ro->instance_size + slide > INT32_MAX) fatal("instances of %s are over 2 GiB", name);

    const ivar_t *ivars = span_items(&ro->ivars);
    for (uint32_t i = 0; i < ro->ivars.count; i++) {
        uint32_t *variable = rel_follow(&ivars[i].variable); // its low half, on x86-64
        if (variable) *variable += slide;
    }
    return ro->instance_size + slide;
}

static void fill_class_object(Class cls, Class isa, Class superclass, uintptr_t data)
{
    STORE(cls->superclass, superclass, RELAXED);
    STORE(cls->isa, isa, RELEASE);
    STORE(cls->data, data, RELEASE);
}

// A mocking library gives a class another metaclass, and the subclasses that are made after that
// inherit from it. A compiled subclass was there before, whenever it is realized.
static Class metaclass_above(const class_pair_t *pair, Class superclass)
{
    Class present = superclass->isa;
    bool is_inherited =
        pair->cls.flags & RO_MADE && class_is_realized(present) && class_flags(present) & RW_META;
    return is_inherited ? present : class_own_meta(superclass);
}

void class_pair_realize(const class_pair_t *pair, Class superclass, uint32_t flags)
{
    assert_locked(runtime_lock);
    Class cls = ro_object(&pair->cls), meta = ro_object(&pair->meta);
    Class super_meta = superclass ? metaclass_above(pair, superclass) : Nil;
    uint32_t alignment = superclass ? class_flags(superclass) >> RW_ALIGNMENT_SHIFT : 0;
    if (alignment < pair->cls.alignment) alignment = pair->cls.alignment;

    class_rw_t *rw = arena_take(ARENA_RECORDS, 2 * sizeof *rw);
    rw[0] = (class_rw_t){
        .flags =
            flags | traits_of_new_class(&pair->cls, superclass) | alignment << RW_ALIGNMENT_SHIFT,
        .instance_size = superclass ? slide_ivars(pair, superclass) : pair->cls.instance_size,
        .ro_or_ext = (uintptr_t)&pair->cls,
    };
    rw[1] = (class_rw_t){
        .flags = flags | RW_META | (rw[0].flags & RW_GNUSTEP) |
                 traits_of_new_class(&pair->meta, super_meta),
        .instance_size = pair->meta.instance_size,
        .ro_or_ext = (uintptr_t)&pair->meta,
    };
    trace_class("realize", &pair->cls, NULL);

    // Every metaclass is an instance of the root's metaclass, whose superclass is the root.
    fill_class_object(meta, superclass ? super_meta->isa : meta, superclass ? super_meta : cls,
                      (uintptr_t)&rw[1] | DATA_META);
    fill_class_object(cls, meta, superclass,
                      (uintptr_t)&rw[0] | (pair->cls.swift ? DATA_SWIFT : 0));
    tree_link(cls);
    tree_link(meta);
    if (!(pair->cls.flags & RO_MADE)) categories_attach_all(cls);
    traits_refresh(cls);
    class_set_flags(meta, RW_READY);
    class_set_flags(cls, RW_READY);
}

static Class realize_with_ancestors(const class_ro_t *ro, unsigned depth)
{
    Class cls = ro_object(ro), superclass = Nil;
    if (class_is_realized(cls) && class_flags(cls) & RW_READY) return cls;
    if (ro->superclass && !class_is_realized(cls)) {
        const class_ro_t *above = superclass_ro(ro, depth);
        if (!above || !(superclass = realize_with_ancestors(above, depth + 1))) return Nil;
    }
    HOLD(runtime_lock);
    if (class_is_realized(cls)) return cls;
    class_pair_realize(ro_pair(ro), superclass, 0);
    class_warn_of_namesake(ro);
    return cls;
}

Class class_realize(Class cls)
{
    if (!cls || likely(class_check_realized(cls) && class_flags(cls) & RW_READY)) return cls;
    return realize_with_ancestors(&ro_pair(objro_class_ro(cls))->cls, 0) ? cls : Nil;
}

void objro_realize_class(Class cls)
{
    class_realize(cls);
}

static void move_below(Class cls, Class superclass)
{
    tree_unlink(cls);
    STORE(cls->superclass, superclass, RELEASE);
    tree_link(cls);
    traits_add(cls, class_flags(superclass) & RW_TRAITS);
    caches_invalidate(cls, NULL);
}

void class_reparent(Class cls, Class superclass)
{
    assert_locked(runtime_lock);
    Class own_meta = class_own_meta(cls), super_meta = class_own_meta(superclass);
    move_below(cls, superclass);
    move_below(own_meta, super_meta);
    if (own_meta->isa == super_meta->isa) return;
    CLASS_TREE_EACH (meta, own_meta)
        STORE(meta->isa, super_meta->isa, RELEASE);
}
