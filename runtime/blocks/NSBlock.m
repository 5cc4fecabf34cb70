// What blocks answer as objects. Their three classes add nothing to this one. Its superclass may be
// a framework's NSObject, so it does not rely on libobjro's.
#include "runtime/blocks/foreign.h"
#include "runtime/class/root.h"

#include <objc/NSObject.h>
#include <objro/spi.h>

OBJC_VISIBLE
@interface NSBlock : NSObject
@end

#define SELF ((block_t *)self)
#define IS_ON_HEAP (__atomic_load_n(&SELF->flags, __ATOMIC_RELAXED) & BLOCK_ON_HEAP)

@implementation NSBlock

// GNUstep keeps some blocks with -retain alone.
- (instancetype)retain
{
    return IS_ON_HEAP || object_follows_gnustep(self) ? _Block_copy(self) : self;
}
- (oneway void)release
{
    _Block_release(self);
}
// A pool would outlive a block on the stack, or a dying one.
- (instancetype)autorelease
{
    return IS_ON_HEAP && block_references(SELF) ? _objc_rootAutorelease(self) : self;
}
- (NSUInteger)retainCount
{
    return IS_ON_HEAP ? block_references(SELF) : 1;
}
- (BOOL)_tryRetain
{
    return _Block_tryRetain(self);
}
- (BOOL)_isDeallocating
{
    return _Block_isDeallocating(self);
}
- (BOOL)allowsWeakReference
{
    return !_Block_isDeallocating(self);
}
- (BOOL)retainWeakReference
{
    return _Block_tryRetain(self);
}
- (void)_noteSideData
{
    foreign_block_watch(SELF);
}

- (id)copy
{
    return _Block_copy(self);
}
- (id)copyWithZone:(struct _NSZone *)zone
{
    return _Block_copy(self);
}

@end
