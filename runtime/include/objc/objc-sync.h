/* The recursive lock that @synchronized gives every object. */
#ifndef OBJRO_SYNC_H
#define OBJRO_SYNC_H

#include <objc/objc.h>

enum { OBJC_SYNC_SUCCESS = 0, OBJC_SYNC_NOT_OWNING_THREAD_ERROR = -1 };

/* Waits for the object's lock and takes it. Does nothing for nil. */
OBJC_EXPORT int objc_sync_enter(id object);
/* Takes the lock if that needs no wait, and says whether it did. YES for nil. */
OBJC_EXPORT BOOL objc_sync_try_enter(id object);
/* Undoes one objc_sync_enter(). Fails if this thread does not hold the lock. */
OBJC_EXPORT int objc_sync_exit(id object);

#endif
