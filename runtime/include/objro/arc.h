/* The calls behind ARC, weak variables and autorelease pools. <objro/spi.h> includes this. */
#ifndef OBJRO_ARC_H
#define OBJRO_ARC_H

#include <objc/objc.h>

/* ARC. Each accepts nil, and returns its argument unless it says otherwise. */

/* -retain, -release, -autorelease, and a retain with an autorelease. */
OBJC_EXPORT id objc_retain(id object);
OBJC_EXPORT void objc_release(id object);
OBJC_EXPORT id objc_autorelease(id object);
OBJC_EXPORT id objc_retainAutorelease(id object);
/* _Block_copy(). objc_retain() leaves a stack block where it is. */
OBJC_EXPORT id objc_retainBlock(id block);
/* Retains the object, stores it, and releases the old one. */
#ifdef OBJRO_LIBOBJC2_MEANINGS
OBJC_EXPORT id objc_storeStrong(id *location, id object);
#else
OBJC_EXPORT void objc_storeStrong(id *location, id object);
#endif
/* A callee's autorelease of its result, which is skipped if the caller takes the result at once. */
OBJC_EXPORT id objc_autoreleaseReturnValue(id object);
OBJC_EXPORT id objc_retainAutoreleaseReturnValue(id object);
/* The caller's side. After the first two it owns the result; after the third it does not. */
OBJC_EXPORT id objc_retainAutoreleasedReturnValue(id object);
OBJC_EXPORT id objc_claimAutoreleasedReturnValue(id object);
OBJC_EXPORT id objc_unsafeClaimAutoreleasedReturnValue(id object);

/* Weak variables */

/* Makes fresh memory a weak variable. Stops the program if the object is dying. */
OBJC_EXPORT id objc_initWeak(id *location, id object);
/* objc_initWeak() and objc_storeWeak(), but these store nil for a dying object. */
OBJC_EXPORT id objc_initWeakOrNil(id *location, id object);
OBJC_EXPORT id objc_storeWeakOrNil(id *location, id object);
/* The variable's object, for the caller to release; or nil. */
OBJC_EXPORT id objc_loadWeakRetained(id *location) OBJC_RETURNS_RETAINED;
/* Make fresh memory a weak variable with another's value. A move leaves the source nil. */
OBJC_EXPORT void objc_copyWeak(id *destination, id *source);
OBJC_EXPORT void objc_moveWeak(id *destination, id *source);
/* Ends a weak variable's life. */
OBJC_EXPORT void objc_destroyWeak(id *location);

/* Autorelease pools */

/* Starts a pool on this thread, and returns its token. */
OBJC_EXPORT void *objc_autoreleasePoolPush(void);
/* Ends the pool and those inside it, releasing their objects, the newest first. */
OBJC_EXPORT void objc_autoreleasePoolPop(void *pool);
/* Older names for the same two. */
OBJC_EXPORT void *_objc_autoreleasePoolPush(void);
OBJC_EXPORT void _objc_autoreleasePoolPop(void *pool);
/* Lists this thread's pools on standard error. */
OBJC_EXPORT void _objc_autoreleasePoolPrint(void);

#endif
