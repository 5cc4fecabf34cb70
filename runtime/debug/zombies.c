// Zombies. With OBJRO_ZOMBIES set, an object's memory is never freed. The object is given a class
// named _NSZombie_ and its old name, and any message to that class stops the program.
#include "loader/format/hash.h"
#include "runtime/class/class_of.h"
#include "runtime/class/hooks.h"
#include "runtime/support/map.h"
#include "runtime/support/memory.h"

#include <stdio.h>

#define PREFIX "_NSZombie_" // as Foundation has it; the debugger scripts look for it

// By the hash of the old class's name, since a class made at run time may be disposed of. These
// classes are never registered, so no list of classes has them. Needs runtime_lock.
static map_t zombie_classes;

// For a method that returns a struct in memory, the receiver and selector come one place later.
static void stop_at_message(void *first, void *second, void *third)
{
    bool is_shifted = !sel_isMapped(second);
    id zombie = is_shifted ? second : first;
    fatal("-[%s %s]: message sent to deallocated instance %p",
          object_getClassName(zombie) + strlen(PREFIX), sel_getName(is_shifted ? third : second),
          (void *)zombie);
}

static BOOL resolve_any_selector(Class cls, SEL unused, SEL sel)
{
    (void)unused;
    class_addMethod(cls, sel, (IMP)stop_at_message, "v@:");
    return YES;
}

static Class make_zombie_class(const char *old_name)
{
    char *name;
    if (asprintf(&name, PREFIX "%s", old_name) < 0) out_of_memory();
    Class cls = objc_allocateClassPair(Nil, name, 0);
    free(name);
    if (!cls) return Nil;
    class_addMethod(object_getClass((id)cls), sel_registerName("resolveInstanceMethod:"),
                    (IMP)resolve_any_selector, "c@::");
    return cls;
}

// Returns the class that is filed under the key. If there is none yet, `made` is filed.
static Class file_zombie_class(uint64_t key, Class made)
{
    HOLD(runtime_lock);
    Class known = map_get(&zombie_classes, key);
    if (!known && made) map_put(&zombie_classes, key, made);
    return known ? known : made;
}

void become_zombie(id object)
{
    const char *name = object_getClassName(object);
    if (strncmp(name, PREFIX, strlen(PREFIX)) == 0)
        fatal("%s %p was deallocated twice", name + strlen(PREFIX), (void *)object);
    uint64_t key = name_hash(name);
    Class cls = file_zombie_class(key, Nil);
    if (!cls) cls = file_zombie_class(key, make_zombie_class(name));
    STORE(object->isa, cls, RELEASE);
}
