// Reflection: types' names and fields, and symbols' meanings.
#include "loader/format/swift/demangle.h"
#include "runtime/swift/values.h"

#include <string.h>

_Static_assert((int)OBJRO_SWIFT_WEAK == SWIFT_WEAK && (int)OBJRO_SWIFT_UNOWNED == SWIFT_UNOWNED &&
                   (int)OBJRO_SWIFT_UNOWNED_UNSAFE == SWIFT_UNMANAGED,
               "one converts to the other");

const char *objro_swift_type_name(const Metadata *type)
{
    return text_at(&descriptor_of(type)->name);
}

// Counts `index` down through the inherited fields, and then the type's own.
static const swift_field_t *find_field(const swift_descriptor_t *type, size_t *index)
{
    const swift_field_t *inherited =
        superclass_of(type) ? find_field(superclass_of(type), index) : NULL;
    if (inherited) return inherited;
    if (*index < type->fields.count) return fields_of(type) + *index;
    *index -= type->fields.count;
    return NULL;
}

bool objro_swift_get_field(const Metadata *type, size_t index, objro_swift_field *field)
{
    const swift_field_t *found = find_field(descriptor_of(type), &index);
    if (!found) return false;
    *field = (objro_swift_field){text_at(&found->name),
                                 type_of(found) ? metadata_of(type_of(found)) : NULL, found->offset,
                                 (objro_swift_ownership)found->ownership};
    return true;
}

char *objro_swift_demangle(const char *symbol)
{
    return demangle_symbol(symbol, strlen(symbol)) ?: must_have(strdup(symbol));
}
