/* CoreFoundation's run-loop observer that takes a block, on CoreBase's that takes a function. */
#if !defined(OBJRO_APPLE_OBSERVER_H) && defined(__BLOCKS__)
#define OBJRO_APPLE_OBSERVER_H

#include <Block.h>

typedef void (^objro_observer_block)(CFRunLoopObserverRef, CFRunLoopActivity);

/* Between a block and a plain pointer. */
#if __has_feature(objc_arc)
#define OBJRO_CAST(type, value) ((__bridge type)(value))
#else
#define OBJRO_CAST(type, value) ((type)(value))
#endif

static __inline__ const void *objro_hold_block(const void *block)
{
    return _Block_copy(block);
}

static __inline__ void objro_call_observer(CFRunLoopObserverRef observer,
                                           CFRunLoopActivity activity, void *block)
{
    OBJRO_CAST(objro_observer_block, block)(observer, activity);
}

static __inline__ CFRunLoopObserverRef
CFRunLoopObserverCreateWithHandler(CFAllocatorRef allocator, CFOptionFlags activities,
                                   Boolean repeats, CFIndex order, objro_observer_block block)
{
    CFRunLoopObserverContext context = {0, OBJRO_CAST(void *, block), objro_hold_block,
                                        _Block_release, NULL};
    return CFRunLoopObserverCreate(allocator, activities, repeats, order, objro_call_observer,
                                   &context);
}

#endif
