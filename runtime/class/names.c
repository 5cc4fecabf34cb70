// Finds a class by name: among those made at run time, and then in the images' tables.
#include "runtime/class/names.h"

#include "loader/format/hash.h"
#include "loader/process/names.h"
#include "runtime/class/hooks.h"
#include "runtime/class/record.h"
#include "runtime/class/replaced.h"
#include "runtime/support/filter.h"

map_t made_classes;
static filter_t made_names; // most look-ups need not lock for made_classes

memo_t recent_classes;

static Class made_class_named(const char *name, uint64_t hash)
{
    Class cls = map_get(&made_classes, hash);
    if (cls && strcmp(class_ro_name(cls), name) != 0)
        fatal("class names %s and %s have the same hash", name, class_ro_name(cls));
    return cls;
}

Class class_find(const char *name)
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
    if (!found) return Nil;
    const class_ro_t *ro = ro_replacement(found);
    if (class_is_absent(ro)) return Nil;
    memo_put(&recent_classes, spread((uintptr_t)name), ro);
    return rel_target(&ro->object);
}

void class_forget_recent_names(void)
{
    memo_clear(&recent_classes);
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
    const class_ro_t *first = NULL;
    name_search_t search = names_search(TABLE_CLASSES, name_hash(name));
    for (const class_ro_t *other; (other = names_next(&search));) {
        if (ro_is_libobjros(other) || (other != ro && strcmp(rel_follow(&other->name), name) != 0))
            continue;
        if (!first) {
            first = other;
        } else if (first == ro || other == ro) {
            inform("class %s is in both %s and %s; its name finds the first", name,
                   images_find(first)->path, images_find(other)->path);
            return;
        }
    }
}
