// The everyday operations, on one thread and on two.
#include "bench.h"

#include <pthread.h>
#include <sched.h>

@interface Item : Root {
    long value;
    id held;
}
@property(retain) id held;
@end

@implementation Item
@synthesize held;
+ (long)work
{
    return 1;
}
- (long)work
{
    return 1;
}
@end

// The classes that the rows take in turn. Each inherits +work and -common, and overrides -work.
// clang-format off
#define SUBITEM(n) \
    @interface Subitem##n : Item <Marked0, Marked1, Marked2, Marked3> @end \
    @implementation Subitem##n - (long)work { return [super work] + 1; } @end
#define PROTOCOL(n) @protocol Marked##n @end
#define PROTOCOL_OBJECT(n) @protocol(Marked##n),
#define METHOD(n) - (long)step##n { return n; }
// clang-format on
SIXTEEN(PROTOCOL)
SIXTEEN(SUBITEM)

@implementation Item (Steps)
SIXTEEN(METHOD)
@end

static Item *subitems[VARIETY];
static Class classes[VARIETY];

#ifdef IS_OBJRO
#include <objro/tagged.h>

@interface Proxy : Root
@end

static id target;

@implementation Proxy
- (id)forwardingTargetForSelector:(SEL)selector
{
    return target;
}
@end

// Only objro has these, in this form.
static void time_own_features(void)
{
    Root *proxy = [Proxy new];
    STEADY("forward to another object", {
        target = FIRST_OF(subitems);
        EXPECT([(Item *)proxy step1] == 1);
    });
    objro_tagged_register(1, [Item class]);
    STEADY("make a tagged pointer and send to it", [objro_tagged_make(1, i) work]);
}
#endif

enum { TURNS = 200000, BATCH = 1000 };
static id batches[2][BATCH];
static pthread_barrier_t barrier;

static void *count_on(void *object)
{
    for (long i = 0; i < TURNS; i++)
        objc_release(objc_retain((id)object));
    return NULL;
}

static void *use_own_objects(void *unused)
{
    for (long i = 0; i < TURNS; i++) {
        Item *item = [[Item alloc] init];
        @synchronized(item) {
            [item work];
        }
        objc_release(item);
    }
    return unused;
}

// In each round a thread frees what the other made in the last.
static void *trade_batches(void *side)
{
    for (long round = 0; round < TURNS / BATCH; round++) {
        id *batch = batches[(round + (side != NULL)) % 2];
        for (int i = 0; i < BATCH; i++)
            objc_release(batch[i]);
        for (int i = 0; i < BATCH; i++)
            batch[i] = [[Item alloc] init];
        pthread_barrier_wait(&barrier);
    }
    return NULL;
}

static pthread_attr_t on_another_cpu;

// Left to the scheduler, two short-lived threads often take turns on one CPU, and never contend.
static void separate_cpus(void)
{
    cpu_set_t own, others;
    EXPECT(sched_getaffinity(0, sizeof others, &others) == 0 && CPU_COUNT(&others) > 1);
    int cpu = sched_getcpu();
    CPU_ZERO(&own);
    CPU_SET(cpu, &own);
    CPU_CLR(cpu, &others);
    EXPECT(sched_setaffinity(0, sizeof own, &own) == 0);
    pthread_attr_init(&on_another_cpu);
    pthread_attr_setaffinity_np(&on_another_cpu, sizeof others, &others);
}

// Reports the time of one thread's turn, so perfect scaling gives the same figure as one thread
// alone.
static void time_threads(const char *name, void *(*body)(void *), void *first, void *second,
                         int threads)
{
    double best = 1e30;
    for (int run = 0; run < 7; run++) {
        double start = nanoseconds();
        pthread_t other;
        if (threads == 2) EXPECT(pthread_create(&other, &on_another_cpu, body, second) == 0);
        body(first);
        if (threads == 2) pthread_join(other, NULL);
        double took = nanoseconds() - start;
        if (took < best) best = took;
    }
    report(name, "ns", best / TURNS);
}

static void time_look_ups(void)
{
    char **class_names = numbered("Subitem", VARIETY), **selector_names = numbered("step", VARIETY);
    SEL selectors[VARIETY];
    for (int k = 0; k < VARIETY; k++)
        selectors[k] = sel_registerName(selector_names[k]);
    Protocol *protocols[] = {SIXTEEN(PROTOCOL_OBJECT)}, **adopted = protocols,
             **others = protocols + 4;

    STEADY("responds to selector",
           EXPECT(class_respondsToSelector(FIRST_OF(classes), SECOND_OF(selectors))));
    STEADY("conforms to protocol",
           EXPECT(class_conformsToProtocol(FIRST_OF(classes), adopted[i / VARIETY % 4])));
    STEADY("does not conform to protocol",
           EXPECT(!class_conformsToProtocol(FIRST_OF(classes), others[i / VARIETY % 4])));
    STEADY("class by name",
           EXPECT((Class)objc_getClass(FIRST_OF(class_names)) == FIRST_OF(classes)));
    STEADY("selector by name", EXPECT(sel_registerName(FIRST_OF(selector_names))));
}

static __attribute__((noinline)) long throw_from_depth(long depth, id object)
{
    if (!depth) @throw object;
    volatile long result = throw_from_depth(depth - 1, object); // so that each frame stays
    return result;
}

static void time_exceptions(void)
{
    TIME(
        "throw and catch", 60, 200,
        @try { throw_from_depth(i % 4, FIRST_OF(subitems)); }
        @catch (Item *caught) { EXPECT(caught == FIRST_OF(subitems)); });
}

static void fill_and_release(id *batch)
{
    for (int k = 0; k < BATCH; k++)
        batch[k] = [[classes[k % VARIETY] alloc] init];
    for (int k = 0; k < BATCH; k++)
        objc_release(batch[k]);
}

int main(void)
{
    Item *item = [[Item alloc] init];
#define MAKE_SUBITEM(n) subitems[n] = [[classes[n] = [Subitem##n class] alloc] init];
    SIXTEEN(MAKE_SUBITEM)
    STEADY("retain and release, one thread", objc_release(objc_retain(FIRST_OF(subitems))));

    separate_cpus();
    pthread_barrier_init(&barrier, NULL, 2);
    time_threads("two threads count on one object", count_on, item, item, 2);
    time_threads("alloc, lock, send, release: one thread", use_own_objects, NULL, NULL, 1);
    time_threads("alloc, lock, send, release: two threads", use_own_objects, NULL, NULL, 2);
    time_threads("alloc, and release on another thread", trade_batches, NULL, item, 2);

    STEADY("retain and release", objc_release(objc_retain(FIRST_OF(subitems))));
    STEADY("send", [FIRST_OF(subitems) common]);
    STEADY("send to a class", [FIRST_OF(classes) work]);
    STEADY("send and super send", [FIRST_OF(subitems) work]);
    STEADY("alloc, init, release", objc_release([[FIRST_OF(classes) alloc] init]));
    static id batch[BATCH];
    TIME("alloc and init 1,000, then release them", 60, 20, fill_and_release(batch));
    STEADY("set an atomic property", [FIRST_OF(subitems) setHeld:SECOND_OF(subitems)]);
    STEADY("@synchronized", @synchronized(FIRST_OF(subitems)){});
    time_look_ups();
    time_exceptions();
#ifdef IS_OBJRO
    time_own_features();
#endif
    return 0;
}
