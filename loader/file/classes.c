// The public view of a file's classes.
#include "loader/file/read.h"

size_t objro_file_count(const objro_file_t *file)
{
    return file->class_count;
}

const objro_record_t *objro_file_record(const objro_file_t *file, size_t index,
                                        objro_error_t *error)
{
    if (index >= file->class_count) {
        file_error(file->path, error, OBJRO_ERROR_NO_CLASS, "no class has index %zu", index);
        return NULL;
    }
    reader_t reader = reader_start(file, error);
    while (index - reader.view->first_class >= reader.view->header->classes.count)
        reader.view++;
    const span_t *classes = &reader.view->header->classes;
    return (const void *)read_class(&reader, span_ref(classes, index - reader.view->first_class));
}

const objro_record_t *objro_file_find(const objro_file_t *file, const char *name,
                                      objro_error_t *error)
{
    reader_t reader = reader_start(file, error);
    for (; reader.view < file->views + file->view_count; reader.view++) {
        search_t search = search_start(&reader, TABLE_CLASSES, name);
        const slot_t *slot = search_next(&reader, &search);
        if (slot) return (const void *)read_class(&reader, &slot->record);
        if (reader.failed) return NULL;
    }
    file_error(file->path, error, OBJRO_ERROR_NO_CLASS, "no class is named %s", name);
    return NULL;
}

static const class_pair_t *pair_of(const objro_record_t *record)
{
    return (const void *)record;
}

const char *objro_record_name(const objro_record_t *record)
{
    return rel_follow(&pair_of(record)->cls.name);
}

const char *objro_record_superclass(const objro_record_t *record)
{
    return class_ref_name(&pair_of(record)->cls.superclass);
}

size_t objro_record_instance_size(const objro_record_t *record)
{
    return pair_of(record)->cls.instance_size;
}

static const span_t *span_of(const objro_record_t *record, objro_list_t list)
{
    static const span_t none;
    const class_pair_t *pair = pair_of(record);
    const span_t *const spans[] = {
        [OBJRO_IVARS] = &pair->cls.ivars,
        [OBJRO_INSTANCE_METHODS] = &pair->cls.methods,
        [OBJRO_CLASS_METHODS] = &pair->meta.methods,
        [OBJRO_PROPERTIES] = &pair->cls.properties,
        [OBJRO_CLASS_PROPERTIES] = &pair->meta.properties,
        [OBJRO_PROTOCOLS] = &pair->cls.protocols,
    };
    return (size_t)list < sizeof spans / sizeof *spans ? spans[list] : &none;
}

size_t objro_record_count(const objro_record_t *record, objro_list_t list)
{
    return span_of(record, list)->count;
}

objro_member_t objro_record_member(const objro_file_t *file, const objro_record_t *record,
                                   objro_list_t list, size_t index)
{
    const span_t *span = span_of(record, list);
    if (index >= span->count) return (objro_member_t){0};
    if (list == OBJRO_IVARS) {
        const ivar_t *ivar = (const ivar_t *)span_items(span) + index;
        return (objro_member_t){rel_follow(&ivar->name), rel_follow(&ivar->type), ivar->offset,
                                ivar->size};
    }
    if (list == OBJRO_INSTANCE_METHODS || list == OBJRO_CLASS_METHODS) {
        const method_t *method = (const method_t *)span_items(span) + index;
        const header_t *header = file_view_of(file, record)->header;
        return (objro_member_t){.name = selector_name(header, method->sel),
                                .type = rel_follow(&method->types)};
    }
    if (list == OBJRO_PROTOCOLS) {
        const protocol_t *protocol = span_target(span, index);
        return (objro_member_t){.name = rel_follow(&protocol->name), .type = ""};
    }
    const property_t *property = (const property_t *)span_items(span) + index;
    return (objro_member_t){.name = rel_follow(&property->name),
                            .type = rel_follow(&property->attributes)};
}
