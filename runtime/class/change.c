// Changes methods. A cache holds the IMP of a packed method only, so it need not hear of a new IMP
// for a live one.
#include "runtime/class/change.h"

#include "loader/process/images.h"
#include "runtime/class/cache.h"
#include "runtime/class/category.h"
#include "runtime/class/ext.h"
#include "runtime/class/traits.h"
#include "runtime/class/tree.h"
#include "runtime/support/arena.h"
#include "runtime/support/memory.h"

uint64_t method_changes = 1;

void count_change(void)
{
    STORE(method_changes, method_changes + 1, RELEASE);
}

void caches_invalidate(Class top, SEL sel)
{
    CLASS_TREE_EACH (cls, top)
        cache_drop(cls, sel);
    count_change();
}

void method_install(Class cls, Method method)
{
    SEL sel = (SEL)method->sel;
    // Most added selectors are new, and then no walk over every subclass is needed.
    bool may_be_cached = cache_has_missed(sel) || method_inherited(cls, sel);
    map_put(&class_ext(cls)->methods, method->sel, method);
    traits_add(cls, traits_of_selector(sel));
    if (may_be_cached)
        caches_invalidate(cls, sel);
    else
        count_change();
}

void method_add(Class cls, SEL sel, IMP imp, const char *types)
{
    added_method_t *added = arena_take(ARENA_RECORDS, sizeof *added);
    Method method = &added->live.method;
    *added = (added_method_t){
        {{.sel = (uint64_t)sel}, imp, method}, {sel, types ? must_have(strdup(types)) : NULL}, cls};
    tsan_release(added);
    list_add(&class_extend(cls, EXTENDED_BY_METHOD)->added_methods, added);
    if (!method_of_class(cls, sel)) method_install(cls, method);
}

// The class or metaclass that has the method. Nil if it is in a category that has not attached.
static Class method_owner(Method method)
{
    if (method_as_live(method)) return ((added_method_t *)method)->owner;
    const image_t *image = images_find(method);
    method_owner_t owner = image ? image_method_owner(image, method) : (method_owner_t){0};
    if (owner.ro) return ro_object(owner.ro);
    if (!owner.category) fatal("%p is not a method", (void *)method);
    Class cls = category_class(owner.category);
    if (!cls || !class_is_realized(cls)) return Nil;
    return owner.side == SIDE_CLASS ? class_own_meta(cls) : cls;
}

// Returns the method's live one, which from now on every send goes through.
static live_method_t *prepare_for_new_imp(Method method)
{
    assert_locked(runtime_lock);
    SEL sel = (SEL)method->sel;
    bool is_new;
    live_method_t *live = method_make_live(method, &is_new);
    Class owner = is_new || traits_of_selector(sel) ? method_owner(method) : Nil;
    if (owner) traits_add(owner, traits_of_selector(sel));
    if (owner && is_new) caches_invalidate(owner, sel);
    tsan_release(live);
    return live;
}

IMP method_set_imp(Method method, IMP imp)
{
    live_method_t *live = prepare_for_new_imp(method);
    IMP old = live->imp;
    STORE(live->imp, imp, RELEASE);
    count_change();
    return old;
}

// A send that has found one method changed must not then find the other as it was. Once the first
// has its new IMP, the second either has its own or makes the sender wait.
void methods_exchange(Method first, Method second)
{
    live_method_t *one = prepare_for_new_imp(first), *other = prepare_for_new_imp(second);
    IMP of_one = one->imp, of_other = other->imp;
    STORE(other->imp, IMP_IN_EXCHANGE, RELEASE);
    STORE(one->imp, of_other, RELEASE);
    STORE(other->imp, of_one, RELEASE);
    count_change();
}
