// Code as clang writes it under ARC, in a process with a second thread.
#include "bench.h"

#include <pthread.h>

@interface Node : Root
@property(nonatomic, strong) Node *next;
@property(nonatomic, weak) Node *parent;
@end

@implementation Node
+ (Node *)nodeBefore:(Node *)next
{
    Node *node = [[self alloc] init];
    node.next = next;
    return node;
}
@end

// Once a second thread has run, the runtimes must count with locked instructions.
static void *do_nothing(void *unused)
{
    return unused;
}

static long (^volatile kept)(void);

int main(void)
{
    pthread_t thread;
    EXPECT(pthread_create(&thread, NULL, do_nothing, NULL) == 0 && pthread_join(thread, NULL) == 0);
    Node *nodes[VARIETY], *first = [Node nodeBefore:nil];
    enum { KEYS = 4 };
    static char keys[KEYS];
    for (int k = 0; k < VARIETY; k++) {
        nodes[k] = [Node nodeBefore:k ? nodes[k - 1] : first];
        for (int key = 0; key < KEYS; key++)
            objc_setAssociatedObject(nodes[k], &keys[key], nodes[k].next,
                                     OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    }

    @autoreleasepool {
        STEADY("ARC: a factory method's object comes and goes",
               EXPECT([Node nodeBefore:FIRST_OF(nodes)]));
        STEADY("ARC: read a strong property", EXPECT(FIRST_OF(nodes).next));
        STEADY("ARC: set a weak property",
               FIRST_OF(nodes).parent = nodes[(i + i / VARIETY) % VARIETY]);
        STEADY("ARC: read a weak property", EXPECT(FIRST_OF(nodes).parent));
        STEADY("ARC: a weakly held object comes and goes",
               FIRST_OF(nodes).parent = [Node nodeBefore:nil]);
        STEADY("ARC: read an association",
               EXPECT(objc_getAssociatedObject(FIRST_OF(nodes), &keys[i / VARIETY % KEYS])));
        STEADY("ARC: push and pop a pool", @autoreleasepool{});
#ifndef __OBJFW_RUNTIME_ABI__ // its blocks are in the framework, not the runtime
        STEADY(
            "ARC: copy, call and free a block", kept =
                                                    ^{
                                                        return i + (first != nil);
                                                    };
            EXPECT(kept()));
#endif
    }
    return 0;
}
