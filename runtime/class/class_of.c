// The classes of objects that have no isa: tagged pointers, and clean classes.
#include "runtime/class/class_of.h"

#include "runtime/class/realize.h"
#include "runtime/class/record.h"
#include "runtime/class/root.h"

Class tag_classes[TAG_SLOTS];
// For libobjro-send.a. No program refers to it but through its GOT, so none has a copy of it.
EXPORT extern Class objro_tag_classes[TAG_SLOTS] __attribute__((alias("tag_classes")));

SLOW_PATH Class class_of_zeros(id object)
{
    asan_report_if_freed(object);
    const class_ro_t *ro = clean_class_ro(object);
    if (!ro) return isa_class(isa_load(object)); // it may just have been built
    if (ro->flags & RO_META) ro = objro_class_ro(class_root((Class)object));
    return ro_object(&ro_pair(ro)->meta);
}

bool object_follows_gnustep(id object)
{
    Class cls = class_ready(class_of(object));
    return cls && class_flags(cls) & RW_GNUSTEP;
}
