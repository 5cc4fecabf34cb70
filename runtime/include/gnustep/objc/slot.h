/* Looking up a method so that the caller can cache it. */
#ifndef OBJRO_GNUSTEP_SLOT_H
#define OBJRO_GNUSTEP_SLOT_H

#include <objc/runtime.h>

/* Rises whenever a method is added or replaced, in any class. */
OBJC_EXPORT volatile uint64_t objc_method_cache_version;

/* A Method under another name. Its fields are hidden: call method_getImplementation(). */
struct objc_slot2;

/* The class's method, or NULL. Unless `version` is NULL, it gets objc_method_cache_version as it
 * was before the search. No resolver is asked. */
OBJC_EXPORT struct objc_slot2 *objc_get_slot2(Class cls, SEL name, uint64_t *version);

struct objc_slot {
    Class owner;     /* the class that was asked */
    Class cachedFor; /* the same */
    const char *types;
    int version; /* 0, which says that the slot must not be kept */
    IMP method;
    SEL selector;
};

/* A copy of the class's method, or NULL. It lasts until this thread has made two more calls. */
OBJC_EXPORT struct objc_slot *objc_get_slot(Class cls, SEL name);

#endif
