// What the benchmark programs share: a root class for any runtime, and timing. Each program prints
// lines of "name<TAB>unit<TAB>figure".
#pragma once

#ifdef __OBJFW_RUNTIME_ABI__
#include <ObjFWRT/ObjFWRT.h>
#else
#include <objc/message.h>
#include <objc/runtime.h>
#endif
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#if __has_include(<objro/state.h>)
#define IS_OBJRO 1
#include <objc/NSObject.h>
@interface Root : NSObject
@end
#else
__attribute__((objc_root_class))
@interface Root {
    Class isa;
#ifndef __clang__
    long references;
#endif
}
+ (id)alloc;
+ (Class)class;
- (id)init;
- (id)retain;
- (void)release;
- (void)dealloc;
@end
#endif

// Every class that generate.py writes has -work, and inherits -common.
@interface Root (Generated)
- (long)work;
- (long)common;
@end

#if !defined(__clang__) // GCC's runtime leaves counting to the root class
#define objc_retain(object) [object retain]
#define objc_release(object) [object release]
#elif !__has_feature(objc_arc)
id objc_retain(id object);
void objc_release(id object);
#endif

// Rows take this many inputs in turn, as programs do, so that a runtime gains nothing by
// remembering its last answer. SIXTEEN(X) gives X(0) to X(15), to declare such inputs.
enum { VARIETY = 16 };
// clang-format off
#define SIXTEEN(X) X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11) X(12) X(13) X(14) X(15)
// clang-format on
// For a row's first input, which changes on every turn, and its second, which changes more slowly.
#define FIRST_OF(inputs) (inputs)[i & (VARIETY - 1)]
#define SECOND_OF(inputs) (inputs)[i / VARIETY & (VARIETY - 1)]

double nanoseconds(void);
double dirty_kib(void);
void report(const char *name, const char *unit, double figure);
void *open_library(const char *path);

// "PREFIX0", "PREFIX1" and so on, each in a buffer of its own.
char **numbered(const char *prefix, long count);

// A benchmark that gets a wrong answer must not give a figure.
#define EXPECT(condition) \
    ((condition) ? (void)0 : (fprintf(stderr, "wrong: %s\n", #condition), exit(1)))

// Reports the time of each of `count` turns of the statements, which may use `i`. Of many short
// runs, the best is the one that the machine's other work disturbed least.
#define TIME(name, runs, count, ...)             \
    do {                                         \
        double best = 1e30;                      \
        for (int run = 0; run < (runs); run++) { \
            double start = nanoseconds();        \
            for (long i = 0; i < (count); i++) { \
                __VA_ARGS__;                     \
            }                                    \
            double took = nanoseconds() - start; \
            if (took < best) best = took;        \
        }                                        \
        report(name, "ns", best / (count));      \
    } while (0)
// For an operation that can be repeated, and for one that cannot.
#define STEADY(name, ...) TIME(name, 60, 20000, __VA_ARGS__)
#define ONCE(name, count, ...) TIME(name, 1, count, __VA_ARGS__)
