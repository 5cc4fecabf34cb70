/* For want of libdispatch: its one call that nearly every library makes, on the C library's. */
#ifndef OBJRO_APPLE_ONCE_H
#define OBJRO_APPLE_ONCE_H

#include <pthread.h>

typedef pthread_once_t dispatch_once_t;
typedef void (^dispatch_block_t)(void);

/* pthread_once() passes no argument, but it makes the call on this thread. */
static __thread const dispatch_block_t *objro_once_block;

static __inline__ void objro_run_once_block(void)
{
    (*objro_once_block)();
}

static __inline__ void dispatch_once(dispatch_once_t *once, dispatch_block_t block)
{
    objro_once_block = &block;
    pthread_once(once, objro_run_once_block);
}

#endif
