// What blocks answer as objects. Their three classes add nothing to this one.
#include "runtime/blocks/block.h"

#include <objc/NSObject.h>
#include <objro/spi.h>

OBJC_VISIBLE
@interface NSBlock : NSObject
@end

#define SELF ((block_t *)self)

@implementation NSBlock

- (instancetype)retain
{
    return SELF->flags & BLOCK_ON_HEAP ? _Block_copy(self) : self;
}
- (oneway void)release
{
    _Block_release(self);
}
// A pool would outlive a stack block.
- (instancetype)autorelease
{
    return SELF->flags & BLOCK_ON_HEAP ? _objc_rootAutorelease(self) : self;
}
- (NSUInteger)retainCount
{
    if (!(SELF->flags & BLOCK_ON_HEAP)) return 1;
    return __atomic_load_n(&SELF->count, __ATOMIC_RELAXED) & ~BLOCK_DYING;
}
- (BOOL)_tryRetain
{
    return _Block_tryRetain(self);
}
- (BOOL)_isDeallocating
{
    return _Block_isDeallocating(self);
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
