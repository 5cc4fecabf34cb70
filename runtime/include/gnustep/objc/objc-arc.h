/* The calls behind ARC, and those with which a root class counts references. */
#ifndef OBJRO_GNUSTEP_ARC_H
#define OBJRO_GNUSTEP_ARC_H

#include <objro/arc.h>

/* The bodies of -retain, -release and -retainCount. The count of a dying object is 0. */
OBJC_EXPORT id objc_retain_fast_np(id object);
OBJC_EXPORT void objc_release_fast_np(id object);
OBJC_EXPORT size_t object_getRetainCount_np(id object);
/* Releases, and returns YES where objc_release_fast_np() would have sent -dealloc. */
OBJC_EXPORT BOOL objc_release_fast_no_destroy_np(id object);
/* Makes every weak reference to the object nil, ahead of its deallocation. If the runtime counts
 * its references and it is not dying, this does nothing and returns NO. */
OBJC_EXPORT BOOL objc_delete_weak_refs(id object);

/* How many releases this thread's autorelease pools owe: in all, and to one object. */
OBJC_EXPORT unsigned long objc_arc_autorelease_count_np(void);
OBJC_EXPORT unsigned long objc_arc_autorelease_count_for_object_np(id object);

#endif
