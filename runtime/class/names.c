// From a name to a class, and back.
#include "runtime/class/names.h"

#include "loader/format/hash.h"
#include "loader/process/names.h"
#include "runtime/class/ext.h"
#include "runtime/class/realize.h"
#include "runtime/class/swift_name.h"
#include "runtime/process/register.h"
#include "runtime/support/filter.h"
#include "runtime/support/memo.h"

#include <stdlib.h>

map_t made_classes;
static filter_t made_names;

// Packed classes, by the address of the name that was asked for: a literal need not be hashed.
static memo_t recent;

static BOOL no_class(const char *name, Class *cls)
{
    (void)name;
    *cls = Nil;
    return NO;
}
static objc_hook_getClass get_class_hook = no_class;

static Class made_class_named(const char *name, uint64_t hash)
{
    Class cls = map_get(&made_classes, hash);
    if (!cls) return Nil;
    const char *other = rel_follow(&class_ro(cls)->name);
    if (strcmp(other, name) != 0) fatal("class names %s and %s have the same hash", name, other);
    return cls;
}

static inline Class find_exactly(const char *name)
{
    uint64_t hash = name_hash(name);
    const void *found;
    runtime_start();
    if (filter_may_have(&made_names, hash) ||
        !names_find_if_plain(TABLE_CLASSES, name, hash, &found)) {
        HOLD(runtime_lock);
        // A made class came before any packed namesake, or it could not have had the name.
        Class made = made_class_named(name, hash);
        if (made) return class_flags(made) & RW_UNREGISTERED ? Nil : made;
        found = names_find(TABLE_CLASSES, name, hash);
    }
    const class_ro_t *ro = found;
    if (!ro || class_is_absent(ro)) return Nil;
    memo_put(&recent, spread((uintptr_t)name), ro);
    return rel_follow(&ro->object);
}

static SLOW_PATH Class find_by_swift_name(const char *name)
{
    char *mangled = swift_name_mangle(name, SWIFT_CLASS);
    Class cls = mangled ? find_exactly(mangled) : Nil;
    free(mangled);
    return cls;
}

static __attribute__((noinline)) Class find_slowly(const char *name)
{
    Class cls = find_exactly(name);
    if (!cls && strchr(name, '.')) cls = find_by_swift_name(name);
    objc_hook_getClass hook = LOAD(get_class_hook, ACQUIRE);
    return cls || (hook != no_class && hook(name, &cls)) ? cls : Nil;
}

__attribute__((aligned(64))) Class objc_getClass(const char *name)
{
    if (!name) return Nil;
    const class_ro_t *ro = memo_get(&recent, spread((uintptr_t)name));
    if (likely(ro && strcmp(rel_target(&ro->name), name) == 0)) return rel_target(&ro->object);
    return find_slowly(name);
}

Class objc_lookUpClass(const char *name) __attribute__((alias("objc_getClass")));

Class objc_getRequiredClass(const char *name)
{
    Class cls = objc_getClass(name);
    if (!cls) fatal("class %s is required, but no image has it", name ? name : "(null)");
    return cls;
}

Class objc_getMetaClass(const char *name)
{
    return object_getClass((id)objc_getClass(name));
}

void objc_setHook_getClass(objc_hook_getClass hook, objc_hook_getClass *previous)
{
    HOLD(runtime_lock);
    *previous = get_class_hook; // before the hook can run
    STORE(get_class_hook, hook, RELEASE);
}

bool class_claim_name(const char *name, Class cls)
{
    assert_locked(runtime_lock);
    uint64_t hash = name_hash(name);
    if (made_class_named(name, hash) || names_find(TABLE_CLASSES, name, hash)) return false;
    map_put(&made_classes, hash, cls);
    filter_add(&made_names, hash);
    return true;
}

void class_warn_of_namesake(const class_ro_t *ro)
{
    const char *name = rel_follow(&ro->name);
    const image_t *runtime = images_find(&NSObject_class);
    const class_ro_t *first = NULL;
    name_search_t search = names_search(TABLE_CLASSES, name_hash(name));
    for (const class_ro_t *other; (other = names_next(&search));) {
        // A framework may bring its own NSObject or NSString.
        if (strcmp(rel_follow(&other->name), name) != 0 || images_find(other) == runtime) continue;
        if (!first) {
            first = other;
        } else if (first == ro || other == ro) {
            inform("class %s is in both %s and %s; its name finds the first", name,
                   images_find(first)->path, images_find(other)->path);
            return;
        }
    }
}

static SLOW_PATH const char *demangled_name(Class cls, const char *mangled)
{
    char *name = swift_name_demangle(mangled, SWIFT_CLASS);
    if (!name || !class_realize(cls)) {
        free(name);
        return mangled;
    }
    HOLD(runtime_lock);
    class_rw_ext_t *ext = class_extend(class_nonmeta(cls), EXTENDED_BY_DEMANGLING);
    if (ext->demangled_name)
        free(name);
    else
        STORE(ext->demangled_name, name, RELEASE);
    return ext->demangled_name;
}

const char *class_getName(Class cls)
{
    if (!cls) return "nil";
    const class_ro_t *ro = objro_class_ro(cls);
    const char *name = rel_follow(&ro->name);
    if (ro->flags & RO_MADE) tsan_acquire(&runtime_lock); // another thread may have built it
    if (likely(name[0] != '_' || name[1] != 'T')) return name;
    const class_rw_ext_t *ext = class_is_realized(cls) ? class_ext(cls) : NULL;
    const char *known = ext ? LOAD(ext->demangled_name, ACQUIRE) : NULL;
    tsan_acquire(&runtime_lock);
    return known ? known : demangled_name(cls, name);
}
