/* The Mac's older atomic operations and its spin lock. Each is a full barrier here, with or without
   "Barrier" in its name. */
#ifndef OBJRO_APPLE_OSATOMIC_H
#define OBJRO_APPLE_OSATOMIC_H

#include <sched.h>
#include <stdbool.h>
#include <stdint.h>

#define OBJRO_ATOMIC(type, name, parameters, result) \
    static __inline__ type name parameters           \
    {                                                \
        return result;                               \
    }                                                \
    static __inline__ type name##Barrier parameters  \
    {                                                \
        return result;                               \
    }

/* These return the new value. */
#define OBJRO_COUNTERS(bits, type)                                                                 \
    OBJRO_ATOMIC(type, OSAtomicAdd##bits, (type amount, volatile type * at),                       \
                 __sync_add_and_fetch(at, amount))                                                 \
    OBJRO_ATOMIC(type, OSAtomicIncrement##bits, (volatile type * at), __sync_add_and_fetch(at, 1)) \
    OBJRO_ATOMIC(type, OSAtomicDecrement##bits, (volatile type * at), __sync_sub_and_fetch(at, 1))
OBJRO_COUNTERS(32, int32_t)
OBJRO_COUNTERS(64, int64_t)

/* With "Orig" in the name, the result is the old value. */
#define OBJRO_BITS(name, operation)                                                       \
    OBJRO_ATOMIC(int32_t, OSAtomic##name##32, (uint32_t mask, volatile uint32_t *at),     \
                 (int32_t)__sync_##operation##_and_fetch(at, mask))                       \
    OBJRO_ATOMIC(int32_t, OSAtomic##name##32Orig, (uint32_t mask, volatile uint32_t *at), \
                 (int32_t)__sync_fetch_and_##operation(at, mask))
OBJRO_BITS(Or, or)
OBJRO_BITS(And, and)
OBJRO_BITS(Xor, xor)

#define OBJRO_SWAP(name, type)                                                                 \
    OBJRO_ATOMIC(bool, OSAtomicCompareAndSwap##name, (type from, type to, type volatile * at), \
                 __sync_bool_compare_and_swap(at, from, to))
OBJRO_SWAP(32, int32_t)
OBJRO_SWAP(64, int64_t)
OBJRO_SWAP(Int, int)
OBJRO_SWAP(Long, long)
OBJRO_SWAP(Ptr, void *)

static __inline__ void OSMemoryBarrier(void)
{
    __sync_synchronize();
}

typedef int32_t OSSpinLock;
#define OS_SPINLOCK_INIT 0

static __inline__ bool OSSpinLockTry(volatile OSSpinLock *lock)
{
    return OSAtomicCompareAndSwap32(0, 1, lock);
}

static __inline__ void OSSpinLockLock(volatile OSSpinLock *lock)
{
    while (!OSSpinLockTry(lock))
        sched_yield();
}

static __inline__ void OSSpinLockUnlock(volatile OSSpinLock *lock)
{
    __sync_lock_release(lock);
}

#endif
