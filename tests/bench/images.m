// Look-up with many plug-ins loaded. Each has ten classes, and a category on one of the first's.
// Usage: images FOLDER COUNT
#include "bench.h"

#include <dlfcn.h>

int main(int argc, char **argv)
{
    EXPECT(argc == 3);
    long count = strtol(argv[2], NULL, 10), classes = count * 10;
    char prefix[4096], name[80];
    snprintf(prefix, sizeof prefix, "%s/plugin", argv[1]);
    char **paths = numbered(prefix, count), **names = numbered("C", classes);
    char **selectors = numbered("own0_", classes), **missing = numbered("Missing", 1000);
#define ROW(text) (snprintf(name, sizeof name, "%ld images: %s", count, text), name)

    ONCE(ROW("load one"), count, EXPECT(dlopen(paths[i], RTLD_NOW | (i ? 0 : RTLD_GLOBAL))));
    ONCE(ROW("first use of a class"), classes, {
        Root *object = [[(Class)objc_getClass(names[i]) alloc] init];
        EXPECT([object work] == i);
        objc_release(object);
    });
    TIME(ROW("class by name, 50 in turn"), 99, 50, EXPECT(objc_getClass(names[i * classes / 50])));
    TIME(ROW("class by name, all in turn"), 9, classes, EXPECT(objc_getClass(names[i])));
    TIME(ROW("missing class by name"), 9, 1000, EXPECT(!objc_lookUpClass(missing[i])));
    TIME(ROW("selector by name, all in turn"), 9, classes, EXPECT(sel_registerName(selectors[i])));
    return 0;
}
