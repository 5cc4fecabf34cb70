// Loading a library of generated classes, and using them. Usage: load LIBRARY COUNT [hold]
#include "bench.h"

static void use_class(const char *name, long number)
{
    Root *object = [[(Class)objc_getClass(name) alloc] init];
    EXPECT([object work] == number);
    objc_release(object);
}

int main(int argc, char **argv)
{
    EXPECT(argc >= 3);
    long count = strtol(argv[2], NULL, 10);
    char **names = numbered("C", count);
    objc_release([[Root alloc] init]);
    double before = dirty_kib(), total = 0;

    const char *stages[] = {"load", "load, use a tenth", "load, use all"};
    for (int stage = 0; stage < 3; stage++) {
        double start = nanoseconds();
        if (stage == 0) open_library(argv[1]);
        for (long i = 0; stage > 0 && i < count; i++)
            if ((i % 10 == 3) == (stage == 1)) use_class(names[i], i);
        total += nanoseconds() - start;
        char name[64];
        snprintf(name, sizeof name, "%ld classes: %s", count, stages[stage]);
        report(name, "µs", total / 1e3);
        report(name, "dirty KiB", dirty_kib() - before);
        // The caller reads this process's memory, and then closes its input.
        if (stage == 1 && argc > 3) return fflush(stdout) || getchar() != EOF;
    }
    return 0;
}
