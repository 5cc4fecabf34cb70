/* Keeping a block beyond the scope that made it. */
#ifndef OBJRO_BLOCK_H
#define OBJRO_BLOCK_H

#include <objc/objc-api.h>

/* Moves a stack block to the heap, or retains a heap block. A global block is its own copy. */
OBJC_EXPORT void *_Block_copy(const void *block);
/* Balances one copy. */
OBJC_EXPORT void _Block_release(const void *block);

/* The same two, keeping the block's type. ARC code needs neither. */
#define Block_copy(...) ((__typeof__(__VA_ARGS__))_Block_copy((const void *)(__VA_ARGS__)))
#define Block_release(...) _Block_release((const void *)(__VA_ARGS__))

/* For the compiler: copying and disposing of one captured variable, and blocks' classes. */
OBJC_EXPORT void _Block_object_assign(void *destination, const void *value, int kind);
OBJC_EXPORT void _Block_object_dispose(const void *value, int kind);
OBJC_EXPORT void *_NSConcreteGlobalBlock[32];
OBJC_EXPORT void *_NSConcreteStackBlock[32];

#endif
