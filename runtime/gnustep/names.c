// libobjc2's ways to find and list classes. <objro/meanings.h> leads its callers to those here that
// have Apple's names.
#include "loader/format/hash.h"
#include "runtime/gnustep/api.h"
#include "runtime/support/map.h"
#include "runtime/support/memory.h"

Class (*_objc_lookup_class)(const char *name);

// The name of each alias's class, by the hash of the alias. The class may be disposed of.
static map_t aliases;

static Class class_of_alias(const char *alias)
{
    lock_acquire(&runtime_lock);
    const char *name = aliases.count ? map_get(&aliases, name_hash(alias)) : NULL;
    lock_release(&runtime_lock);
    return objc_getClass(name);
}

BOOL class_registerAlias_np(Class cls, const char *alias)
{
    if (!cls || !alias) return NO;
    Class known = objc_getClass(alias) ?: class_of_alias(alias);
    if (known) return known == cls;
    char *name = must_have(strdup(class_getName(cls)));
    HOLD(runtime_lock);
    map_put(&aliases, name_hash(alias), name);
    return YES;
}

EXPORT Class objc_getClass_gnustep(const char *name)
{
    Class cls = objc_getClass(name);
    if (likely(cls) || !name) return cls;
    Class (*hook)(const char *) = LOAD(_objc_lookup_class, RELAXED);
    return class_of_alias(name) ?: hook ? hook(name) : Nil;
}

EXPORT Class objc_getMetaClass_gnustep(const char *name)
{
    return object_getClass((id)objc_getClass_gnustep(name));
}

EXPORT Class objc_getRequiredClass_gnustep(const char *name)
{
    return name ? objc_getClass_gnustep(name) ?: objc_getRequiredClass(name) : Nil;
}

Class objc_get_class(const char *name) __attribute__((alias("objc_getClass_gnustep")));
Class objc_get_meta_class(const char *name) __attribute__((alias("objc_getMetaClass_gnustep")));

Class objc_lookup_class(const char *name)
{
    return objc_lookUpClass(name);
}

// Given a buffer, it says how many classes it stored.
EXPORT int objc_getClassList_gnustep(Class *buffer, int capacity)
{
    int count = objc_getClassList(buffer, capacity);
    return !buffer || count < capacity ? count : capacity;
}

Class objc_next_class(void **state)
{
    struct {
        Class *all;
        size_t next;
    } *walk = *state;
    if (!walk) {
        *state = walk = must_calloc(1, sizeof *walk);
        walk->all = objc_copyClassList(NULL);
    }
    Class cls = walk->all[walk->next++];
    if (cls) return cls;
    free(walk->all);
    free(walk);
    return *state = NULL;
}
