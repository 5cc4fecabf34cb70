// Checks classes, categories and protocols, one at a time.
#include "loader/file/read.h"

enum { MOST_ALIGNMENT = 31 }; // log2

static bool read_optional_string(reader_t *reader, const rel_t *field, const char *what)
{
    return !*field || read_string(reader, field, what);
}

static const char *read_class_ref(reader_t *reader, const class_ref_t *ref)
{
    if (!(*ref & CLASS_REF_IMPORT)) return read_key(reader, TABLE_CLASSES, ref);
    const import_t *import = read_at(reader, ref, (int64_t)*ref - CLASS_REF_IMPORT, sizeof *import,
                                     _Alignof(import_t), "an import");
    return import ? read_string(reader, &import->name, "an import's name") : NULL;
}

const char *read_key(reader_t *reader, table_kind_t kind, const rel_t *field)
{
    if (kind == TABLE_CLASSES) {
        const class_pair_t *pair = READ(reader, field, class_pair_t, "a class");
        return pair ? read_string(reader, &pair->cls.name, "a class's name") : NULL;
    }
    if (kind == TABLE_PROTOCOLS) {
        const protocol_t *protocol = READ(reader, field, protocol_t, "a protocol");
        return protocol ? read_string(reader, &protocol->name, "a protocol's name") : NULL;
    }
    if (kind == TABLE_CATEGORIES) {
        const category_t *category = READ(reader, field, category_t, "a category");
        return category ? read_class_ref(reader, &category->cls) : NULL;
    }
    return read_string(reader, field, "a selector's name");
}

static bool read_methods(reader_t *reader, const span_t *list)
{
    if (!READ_SPAN(reader, list, method_t, "a method list")) return false;
    for (uint32_t i = 0; i < list->count; i++) {
        const method_t *method = (const method_t *)span_items(list) + i;
        if (i && method->sel < method[-1].sel)
            return read_fault(reader, method, "a method list is out of order");
        if (!read_selector(reader, method, method->sel) ||
            !read_string(reader, &method->types, "a method's type encoding"))
            return false;
    }
    return true;
}

static bool read_protocol_methods(reader_t *reader, const span_t *list)
{
    if (!READ_SPAN(reader, list, protocol_method_t, "a method list")) return false;
    for (uint32_t i = 0; i < list->count; i++) {
        const protocol_method_t *method = (const protocol_method_t *)span_items(list) + i;
        if (!read_selector(reader, method, method->sel) ||
            !read_string(reader, &method->types, "a method's type encoding") ||
            !read_optional_string(reader, &method->extended_types, "a method's type encoding"))
            return false;
    }
    return true;
}

static bool read_properties(reader_t *reader, const span_t *list)
{
    if (!READ_SPAN(reader, list, property_t, "a property list")) return false;
    for (uint32_t i = 0; i < list->count; i++) {
        const property_t *property = (const property_t *)span_items(list) + i;
        if (!read_string(reader, &property->name, "a property's name") ||
            !read_string(reader, &property->attributes, "a property's attribute string"))
            return false;
    }
    return true;
}

static bool read_adopted(reader_t *reader, const span_t *list)
{
    if (!READ_SPAN(reader, list, rel_t, "a list of adopted protocols")) return false;
    for (uint32_t i = 0; i < list->count; i++)
        if (!read_key(reader, TABLE_PROTOCOLS, span_ref(list, i))) return false;
    return true;
}

static bool read_ivars(reader_t *reader, const class_ro_t *ro)
{
    if (!READ_SPAN(reader, &ro->ivars, ivar_t, "an ivar list")) return false;
    for (uint32_t i = 0; i < ro->ivars.count; i++) {
        const ivar_t *ivar = (const ivar_t *)span_items(&ro->ivars) + i;
        if (!read_string(reader, &ivar->name, "an ivar's name") ||
            !read_string(reader, &ivar->type, "an ivar's type encoding"))
            return false;
        // Only its start is checked. A bit-field has the size of its type, so it may seem to end
        // after the instance does.
        if (ivar->offset > ro->instance_size || ivar->alignment > MOST_ALIGNMENT)
            return read_fault(reader, ivar, "an ivar's offset or alignment is impossible");
    }
    return true;
}

static bool read_swift(reader_t *reader, const rel_t *field)
{
    const swift_class_t *swift = READ(reader, field, swift_class_t, "a Swift record");
    return swift && read_string(reader, &swift->declaration, "a Swift declaration");
}

static bool read_ro(reader_t *reader, const class_ro_t *ro, bool is_meta)
{
    if (!(ro->flags & RO_META) == is_meta)
        return read_fault(reader, &ro->flags, "the metaclass flag is wrong");
    if (ro->instance_start > ro->instance_size || ro->alignment > MOST_ALIGNMENT)
        return read_fault(reader, ro, "the instance's size or alignment is impossible");
    if (is_meta ? ro->superclass || ro->swift : !ro->superclass != !!(ro->flags & RO_ROOT))
        return read_fault(reader, &ro->superclass, "the superclass contradicts the flags");
    return read_string(reader, &ro->name, "a class's name") &&
           (!ro->superclass || read_class_ref(reader, &ro->superclass)) &&
           (!ro->swift || read_swift(reader, &ro->swift)) &&
           read_optional_string(reader, &ro->ivar_layout, "an ivar layout") &&
           read_optional_string(reader, &ro->weak_ivar_layout, "an ivar layout") &&
           read_methods(reader, &ro->methods) && read_adopted(reader, &ro->protocols) &&
           read_ivars(reader, ro) && read_properties(reader, &ro->properties);
}

// Checks a record's name, which any later message about the record then gives.
static const void *enter_record(reader_t *reader, table_kind_t kind, const rel_t *field)
{
    reader->owner = NULL;
    reader->owner = read_key(reader, kind, field);
    return reader->owner ? rel_follow(field) : NULL;
}

const class_pair_t *read_class(reader_t *reader, const rel_t *field)
{
    const class_pair_t *pair = enter_record(reader, TABLE_CLASSES, field);
    return pair && read_ro(reader, &pair->cls, false) && read_ro(reader, &pair->meta, true) ? pair
                                                                                            : NULL;
}

const category_t *read_category(reader_t *reader, const rel_t *field)
{
    const category_t *category = enter_record(reader, TABLE_CATEGORIES, field);
    if (!category || !read_string(reader, &category->name, "a category's name")) return NULL;
    for (int side = 0; side < SIDE_COUNT; side++)
        if (!read_methods(reader, &category->methods[side]) ||
            !read_properties(reader, &category->properties[side]))
            return NULL;
    return read_adopted(reader, &category->protocols) ? category : NULL;
}

const protocol_t *read_protocol(reader_t *reader, const rel_t *field)
{
    const protocol_t *protocol = enter_record(reader, TABLE_PROTOCOLS, field);
    if (!protocol) return NULL;
    for (int side = 0; side < SIDE_COUNT; side++)
        if (!read_protocol_methods(reader, &protocol->required[side]) ||
            !read_protocol_methods(reader, &protocol->optional[side]) ||
            !read_properties(reader, &protocol->properties[side]))
            return NULL;
    return read_adopted(reader, &protocol->protocols) ? protocol : NULL;
}
