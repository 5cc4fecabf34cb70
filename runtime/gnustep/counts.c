// The counting calls that GNUstep's root classes are built on. They are libobjro's own under other
// names.
#include "runtime/gnustep/api.h"
#include "runtime/object/pool.h"
#include "runtime/object/retain.h"
#include "runtime/object/side_data.h"

id objc_retain_fast_np(id object)
{
    return _objc_rootRetain(object);
}

void objc_release_fast_np(id object)
{
    _objc_rootRelease(object);
}

BOOL objc_release_fast_no_destroy_np(id object)
{
    return _objc_rootReleaseWasZero(object);
}

size_t object_getRetainCount_np(id object)
{
    return _objc_rootRetainCount(object);
}

BOOL objc_delete_weak_refs(id object)
{
    if (!is_in_memory(object)) return YES;
    if (!count_is_dying(object) && !object_counts_for_itself(object)) return NO;
    if (object_may_have_side_data(object)) side_data_clear_weak(object);
    return YES;
}

unsigned long objc_arc_autorelease_count_np(void)
{
    return pools_count(nil);
}

unsigned long objc_arc_autorelease_count_for_object_np(id object)
{
    return object ? pools_count(object) : 0;
}
