// What a Swift class has that another lacks: a longer class object, and a swift_class_t.
#include "tools/pack/swift.h"

#include "loader/format/swift/descriptor.h"
#include "tools/pack/records.h"

enum { CLASS_SIZE_LIMIT = 1 << 28 };

bool is_swift_record(place_t record)
{
    return record.offset == SWIFT_CLASS_PREFIX && record.section->size == SWIFT_UNPACKED_CLASS_SIZE;
}

place_t read_swift_class(model_t *model, class_model_t *cls, place_t record, place_t data)
{
    if ((data.offset & (WORD - 1)) != SWIFT_DATA_BIT)
        fail_record(record, "a class record is padded, but is not marked as Swift");
    cls->swift = JOB_NEW(swift_model_t, 1);
    cls->swift->descriptor =
        pointer_place(require_pointer(model, field(record, SWIFT_DESCRIPTOR_AT)));
    cls->swift->declaration = read_text(model, field(record, SWIFT_CLASS_FIXED));
    uint32_t size = cls->swift->object_size =
        read_number(field(record, SWIFT_CLASS_SIZE_AT), sizeof size);
    if (!cls->swift->descriptor.section) fail_record(record, "a Swift descriptor is not defined");
    if (size < SWIFT_CLASS_PREFIX + SWIFT_CLASS_FIXED || size > CLASS_SIZE_LIMIT || size % WORD)
        fail_record(record, "a Swift class has an impossible size");
    data.offset -= SWIFT_DATA_BIT;
    return data;
}

void put_swift_classes_last(const model_t *model)
{
    GPtrArray *swift = job_list();
    guint count = 0;
    EACH (class_model_t, cls, model->classes) {
        if (cls->swift)
            g_ptr_array_add(swift, cls);
        else
            model->classes->pdata[count++] = cls;
    }
    EACH (class_model_t, cls, swift)
        model->classes->pdata[count++] = cls;
}
