// Sends, look-ups and changes with very many classes realized. Usage: scale LIBRARY COUNT
#include "bench.h"

#define TYPES "q16@0:8"
enum { MADE = 10000, SPREAD = 4000 };

// The IMPs that are swizzled in and added.
static long return_one(id self, SEL _cmd)
{
    return self && _cmd;
}

static long return_two(id self, SEL _cmd)
{
    return 2 * return_one(self, _cmd);
}

static SEL *selectors(const char *prefix, long count)
{
    char **names = numbered(prefix, count);
    SEL *list = calloc(count, sizeof *list);
    for (long i = 0; i < count; i++)
        list[i] = sel_registerName(names[i]);
    return list;
}

static long send(id object, SEL sel)
{
#ifdef IS_OBJRO
    return ((long (*)(id, SEL))objc_msgSend)(object, sel);
#else
    return ((long (*)(id, SEL))objc_msg_lookup(object, sel))(object, sel);
#endif
}

static id new_object(const char *name)
{
    return [[(Class)objc_getClass(name) alloc] init];
}

static inline void swizzle_root(id object, long result)
{
    EXPECT(class_replaceMethod([Root class], @selector(common),
                               (IMP)(result == 1 ? return_one : return_two), TYPES));
    EXPECT([object common] == result);
}

static void time_changes(Class *classes, id *objects, long count)
{
    SEL work = @selector(work), *fresh = selectors("added", 1000);
    ONCE("swizzle a class's method", 1000,
         EXPECT(class_replaceMethod(classes[count - 1 - i], work, (IMP)return_one, TYPES)));
#ifdef __clang__ // under GCC's runtime, these subclasses keep the old method
    ONCE("swizzle a root method that all have been sent", 1, swizzle_root(objects[0], 2));
    ONCE("swizzle it again, and send it", 20, swizzle_root(objects[i], 1 + i % 2));
#endif
    ONCE("add a method to a class", 1000,
         EXPECT(class_addMethod(classes[count - 1 - i], fresh[i], (IMP)return_one, TYPES)));
    ONCE("add a method to the root", 3,
         EXPECT(class_addMethod([Root class], fresh[i], (IMP)return_one, TYPES)));
}

static void time_making_classes(void)
{
    char **names = numbered("Made", MADE);
    static Class made[MADE];
    ONCE("make a class and send to it", MADE, {
        made[i] = objc_allocateClassPair([Root class], names[i], 0);
        class_addMethod(made[i], @selector(work), (IMP)return_one, TYPES);
        objc_registerClassPair(made[i]);
        Root *object = [[made[i] alloc] init];
        EXPECT([object work] == 1);
        objc_release(object);
    });
#if defined(__clang__) && !defined(__OBJFW_RUNTIME_ABI__) // the others cannot
    ONCE("dispose of a class", MADE, objc_disposeClassPair(made[i]));
#endif
}

int main(int argc, char **argv)
{
    EXPECT(argc == 3);
    long count = strtol(argv[2], NULL, 10);
    open_library(argv[1]);
    char **names = numbered("C", count), **own_names = numbered("own0_", count);
    Class *classes = calloc(count * 2, sizeof *classes);
    TIME("list all classes", 3, 1,
         EXPECT(objc_getClassList(classes, objc_getClassList(NULL, 0)) >= count));
    TIME("class by name, all in turn", 5, count,
         EXPECT(classes[i] = (Class)objc_getClass(names[i])));
    TIME("selector by name, all in turn", 5, count, EXPECT(sel_registerName(own_names[i])));

    id *objects = calloc(count, sizeof *objects);
    SEL *own = selectors("own0_", count);
    for (long i = 0; i < count; i++)
        EXPECT([objects[i] = [[classes[i] alloc] init] work] == i && [objects[i] common]);
    TIME("send, one selector to 4,000 classes", 20, SPREAD, EXPECT([objects[i] common]));
    TIME("send, 4,000 selectors to 4,000 classes", 20, SPREAD, send(objects[i], own[i]));

    // A runtime may build its tables for the first message, so that is timed too.
    id deep = nil, wide = nil;
    SEL *levels = selectors("level", 100), *wides = selectors("wide", 5000);
    ONCE("100 deep: first send", 100,
         EXPECT(send(deep ?: (deep = new_object("Deep99")), levels[i]) == i));
    TIME("100 deep: a chain of super sends", 20, 200, EXPECT([deep work] == 100));
    ONCE("5,000 methods: first send", 5000,
         EXPECT(send(wide ?: (wide = new_object("Wide")), wides[i]) == i));
    TIME("5,000 methods: send", 20, 5000, EXPECT(send(wide, wides[i]) == i));

    time_changes(classes, objects, count);
    time_making_classes();
    return 0;
}
