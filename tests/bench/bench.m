// The root class and the helpers that bench.h declares.
#include "bench.h"

#include <dlfcn.h>
#include <string.h>

// Each runtime gets its own quickest memory management.
@implementation Root
#ifndef IS_OBJRO
+ (id)alloc
{
    return class_createInstance(self, 0);
}
+ (Class)class
{
    return self;
}
- (id)init
{
    return self;
}
- (void)dealloc
{
    object_dispose(self);
}
#if defined(__OBJFW_RUNTIME_ABI__)
- (void)_usesRuntimeRR
{
}
- (id)retain
{
    return _objc_rootRetain(self);
}
- (void)release
{
    _objc_rootRelease(self);
}
- (id)autorelease
{
    return _objc_rootAutorelease(self);
}
- (bool)allowsWeakReference
{
    return true;
}
- (bool)retainWeakReference
{
    return _objc_rootTryRetain(self);
}
#elif defined(__clang__)
- (void)_ARCCompliantRetainRelease
{
}
+ (void)_TrivialAllocInit
{
}
- (id)retain
{
    return objc_retain(self);
}
- (void)release
{
    objc_release(self);
}
#else
- (id)retain
{
    __atomic_add_fetch(&references, 1, __ATOMIC_RELAXED);
    return self;
}
- (void)release
{
    if (__atomic_sub_fetch(&references, 1, __ATOMIC_ACQ_REL) < 0) [self dealloc];
}
#endif
#endif
- (long)common
{
    return 1;
}
@end

double nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e9 + now.tv_nsec;
}

// Anonymous pages are the ones that the kernel cannot drop and read again.
double dirty_kib(void)
{
    FILE *file = fopen("/proc/self/smaps_rollup", "r");
    EXPECT(file);
    char line[256];
    double kib = 0;
    while (fgets(line, sizeof line, file))
        if (strncmp(line, "Anonymous:", 10) == 0) kib = strtod(line + 10, NULL);
    fclose(file);
    return kib;
}

void report(const char *name, const char *unit, double figure)
{
    printf("%s\t%s\t%.3f\n", name, unit, figure);
}

void *open_library(const char *path)
{
    void *library = dlopen(path, RTLD_NOW);
    if (!library) fprintf(stderr, "%s\n", dlerror());
    EXPECT(library);
    return library;
}

char **numbered(const char *prefix, long count)
{
    char **names = calloc(count, sizeof *names);
    for (long i = 0; i < count; i++)
        EXPECT(asprintf(&names[i], "%s%ld", prefix, i) > 0);
    return names;
}
