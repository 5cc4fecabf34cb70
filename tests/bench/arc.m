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

static void *nothing(void *unused)
{
    return unused;
}

static long (^volatile kept)(void);

int main(void)
{
    pthread_t thread;
    EXPECT(pthread_create(&thread, NULL, nothing, NULL) == 0 && pthread_join(thread, NULL) == 0);
    Node *first = [Node nodeBefore:nil], *second = [Node nodeBefore:first];
    static char key;
    objc_setAssociatedObject(first, &key, second, OBJC_ASSOCIATION_RETAIN_NONATOMIC);

    @autoreleasepool {
        STEADY("ARC: a factory method's object comes and goes", EXPECT([Node nodeBefore:first]));
        STEADY("ARC: read a strong property", EXPECT(second.next));
        STEADY("ARC: set a weak property", second.parent = i % 2 ? first : second);
        STEADY("ARC: read a weak property", EXPECT(second.parent));
        STEADY("ARC: a weakly held object comes and goes", second.parent = [Node nodeBefore:nil]);
        STEADY("ARC: read an association", EXPECT(objc_getAssociatedObject(first, &key)));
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
