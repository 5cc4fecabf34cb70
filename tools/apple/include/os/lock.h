/* The Mac's plain lock, on a mutex. As there, one that is all zeros is ready and unlocked. */
#ifndef OBJRO_APPLE_OS_LOCK_H
#define OBJRO_APPLE_OS_LOCK_H

#include <pthread.h>
#include <stdbool.h>

typedef struct os_unfair_lock_s {
    pthread_mutex_t mutex;
} os_unfair_lock, *os_unfair_lock_t;

#define OS_UNFAIR_LOCK_INIT ((os_unfair_lock){PTHREAD_MUTEX_INITIALIZER})

static __inline__ void os_unfair_lock_lock(os_unfair_lock_t lock)
{
    pthread_mutex_lock(&lock->mutex);
}

static __inline__ bool os_unfair_lock_trylock(os_unfair_lock_t lock)
{
    return pthread_mutex_trylock(&lock->mutex) == 0;
}

static __inline__ void os_unfair_lock_unlock(os_unfair_lock_t lock)
{
    pthread_mutex_unlock(&lock->mutex);
}

#endif
