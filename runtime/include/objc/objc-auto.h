/* The calls of the garbage collector that Apple's runtime once had. There is no collector, so each
 * does what it did when collection was off. */
#ifndef OBJRO_AUTO_H
#define OBJRO_AUTO_H

#include <objc/objc.h>
#include <string.h>

/* Options of objc_collect() and objc_clear_stack(). */
enum {
    OBJC_RATIO_COLLECTION = 0,
    OBJC_GENERATIONAL_COLLECTION = 1,
    OBJC_FULL_COLLECTION = 2,
    OBJC_EXHAUSTIVE_COLLECTION = 3,
    OBJC_COLLECT_IF_NEEDED = 1 << 3,
    OBJC_WAIT_UNTIL_DONE = 1 << 4,
    OBJC_CLEAR_RESIDENT_STACK = 1
};

/* clang-format off */
OBJC_INLINE BOOL objc_collectingEnabled(void) { return NO; }
OBJC_INLINE BOOL objc_collecting_enabled(void) { return NO; }
OBJC_INLINE BOOL objc_is_finalized(void *object) { return (void)object, NO; }
OBJC_INLINE void objc_collect(unsigned long options) { (void)options; }
OBJC_INLINE void objc_clear_stack(unsigned long options) { (void)options; }
OBJC_INLINE void objc_setCollectionThreshold(size_t threshold) { (void)threshold; }
OBJC_INLINE void objc_setCollectionRatio(size_t ratio) { (void)ratio; }
OBJC_INLINE void objc_startCollectorThread(void) {}
OBJC_INLINE void objc_registerThreadWithCollector(void) {}
OBJC_INLINE void objc_unregisterThreadWithCollector(void) {}
OBJC_INLINE void objc_assertRegisteredThreadWithCollector(void) {}
OBJC_INLINE void objc_finalizeOnMainThread(Class cls) { (void)cls; }

OBJC_INLINE void *objc_memmove_collectable(void *to, const void *from, size_t size)
{
    return memmove(to, from, size);
}

/* The write barriers are plain stores, which ARC does not allow. */
#if !OBJRO_HAS_FEATURE(objc_arc)
OBJC_INLINE id objc_assign_strongCast(id value, id *slot) { return *slot = value; }
OBJC_INLINE id objc_assign_global(id value, id *slot) { return *slot = value; }
OBJC_INLINE id objc_assign_threadlocal(id value, id *slot) { return *slot = value; }
OBJC_INLINE id objc_assign_weak(id value, id *slot) { return *slot = value; }
OBJC_INLINE id objc_read_weak(id *slot) { return *slot; }
/* clang-format on */

OBJC_INLINE id objc_assign_ivar(id value, id object, ptrdiff_t offset)
{
    return *(id *)(void *)((char *)object + offset) = value;
}

/* Stores `value` if the slot holds `expected`, and says whether it did. */
OBJC_INLINE BOOL objc_atomicCompareAndSwapPtr(id expected, id value, volatile id *slot)
{
    return __sync_bool_compare_and_swap(slot, expected, value);
}
#define objc_atomicCompareAndSwapPtrBarrier objc_atomicCompareAndSwapPtr
#define objc_atomicCompareAndSwapGlobal objc_atomicCompareAndSwapPtr
#define objc_atomicCompareAndSwapGlobalBarrier objc_atomicCompareAndSwapPtr
#define objc_atomicCompareAndSwapInstanceVariable objc_atomicCompareAndSwapPtr
#define objc_atomicCompareAndSwapInstanceVariableBarrier objc_atomicCompareAndSwapPtr
#endif

#endif
