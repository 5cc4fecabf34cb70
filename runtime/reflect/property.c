// The calls that find, list and add a class's properties.
#include "runtime/reflect/property.h"

#include "runtime/class/members.h"
#include "runtime/class/realize.h"

const char *property_getName(objc_property_t property)
{
    return property ? rel_follow(&property->name) : NULL;
}

const char *property_getAttributes(objc_property_t property)
{
    return property ? rel_follow(&property->attributes) : NULL;
}

static const added_properties_t *added_properties(Class cls)
{
    return class_ext(cls) ? &class_ext(cls)->properties : NULL;
}

static property_t *property_of_class(Class cls, const char *name)
{
    property_t *property = properties_find_added(added_properties(cls), name);
    members_t members;
    MEMBERS_EACH (members, cls)
        if (!property) property = properties_find(members.properties, name);
    return property;
}

static property_t *property_inherited(Class cls, const char *name)
{
    property_t *property = NULL;
    for (; cls && !property; cls = cls->superclass)
        property = property_of_class(cls, name);
    return property;
}

objc_property_t class_getProperty(Class cls, const char *name)
{
    if (!name || !class_realize(cls)) return NULL;
    HOLD(runtime_lock);
    return property_inherited(cls, name);
}

objc_property_t *class_copyPropertyList(Class cls, unsigned *count)
{
    list_t list = {0};
    if (class_realize(cls)) {
        HOLD(runtime_lock);
        properties_list_added(&list, added_properties(cls));
        members_t members;
        MEMBERS_EACH (members, cls)
            properties_list(&list, members.properties, added_properties(cls));
    }
    return list_hand_over(&list, count);
}

BOOL property_add_to_class(Class cls, const char *name, const objc_property_attribute_t *attributes,
                           unsigned count, when_to_add_t when)
{
    if (!name || !class_realize(cls)) return NO;
    HOLD(runtime_lock);
    if (when == UNLESS_OWN && property_of_class(cls, name)) return NO;
    if (when == UNLESS_INHERITED && property_inherited(cls, name)) return NO;
    properties_add(&class_extend(cls, EXTENDED_BY_PROPERTY)->properties,
                   property_make(name, attributes, count));
    return YES;
}

BOOL class_addProperty(Class cls, const char *name, const objc_property_attribute_t *attributes,
                       unsigned count)
{
    return property_add_to_class(cls, name, attributes, count, UNLESS_INHERITED);
}

void class_replaceProperty(Class cls, const char *name, const objc_property_attribute_t *attributes,
                           unsigned count)
{
    property_add_to_class(cls, name, attributes, count, ALWAYS);
}
