// The everyday operations, on one thread and on two.
#include "bench.h"

#include <pthread.h>
#include <sched.h>

@protocol Marked
@end

@interface Item : Root <Marked> {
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

@interface Subitem : Item
@end

@implementation Subitem
- (long)work
{
    return [super work] + 1;
}
@end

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
static void time_own_features(id item)
{
    target = item;
    Root *proxy = [Proxy new];
    STEADY("forward to another object", [proxy work]);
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
static void *trade(void *side)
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
static void part_cpus(void)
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

// Per turn of one thread, so perfect scaling gives the same figure as one thread alone.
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

int main(void)
{
    Item *item = [[Item alloc] init], *subitem = [[Subitem alloc] init];
    STEADY("retain and release, one thread", objc_release(objc_retain(item)));

    part_cpus();
    pthread_barrier_init(&barrier, NULL, 2);
    time_threads("two threads count on one object", count_on, item, item, 2);
    time_threads("alloc, lock, send, release: one thread", use_own_objects, NULL, NULL, 1);
    time_threads("alloc, lock, send, release: two threads", use_own_objects, NULL, NULL, 2);
    time_threads("alloc, and release on another thread", trade, NULL, item, 2);

    STEADY("retain and release", objc_release(objc_retain(item)));
    STEADY("send", [item work]);
    STEADY("send to a class", [Item work]);
    STEADY("send and super send", [subitem work]);
    STEADY("alloc, init, release", objc_release([[Item alloc] init]));
    STEADY("set an atomic property", [item setHeld:i % 2 ? subitem : item]);
    STEADY("@synchronized", @synchronized(item){});
    STEADY("responds to selector",
           EXPECT(class_respondsToSelector(object_getClass(item), @selector(work))));
    STEADY("conforms to protocol",
           EXPECT(class_conformsToProtocol([Item class], @protocol(Marked))));
    STEADY("class by name", EXPECT(objc_getClass("Subitem")));
    STEADY("selector by name", EXPECT(sel_registerName("setHeld:")));
    TIME("throw and catch", 60, 200, @try { @throw item; } @catch (Item *caught){});
#ifdef IS_OBJRO
    time_own_features(item);
#endif
    return 0;
}
