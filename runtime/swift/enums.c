// How an enum or an optional encodes its case.
//
// With a payload, the other cases first take the payload's extra inhabitants. Those left over are
// numbered in its first bytes, with the high part of the number, plus 1, in a tag after it.
#include "runtime/swift/values.h"

#include <string.h>

enum { MAX_NUMBER_BYTES = 4 };

uint64_t load_unsigned(const void *value, size_t size)
{
    uint64_t number = 0;
    memcpy(&number, value, size);
    return number;
}

static const swift_descriptor_t *payload_of(const swift_descriptor_t *type)
{
    const swift_descriptor_t *payload = type->fields.count ? type_of(fields_of(type)) : NULL;
    return payload && (payload->size || type->kind == SWIFT_OPTIONAL) ? payload : NULL;
}

static size_t number_bytes(const swift_descriptor_t *payload)
{
    return payload->size < MAX_NUMBER_BYTES ? payload->size : MAX_NUMBER_BYTES;
}

uint32_t case_of(const swift_descriptor_t *type, const void *value)
{
    const char *bytes = value;
    const swift_descriptor_t *payload = payload_of(type);
    if (!payload) return load_unsigned(bytes, type->size);

    const swift_spare_t *spare = &payload->spare;
    uint64_t tag = load_unsigned(bytes + payload->size, type->size - payload->size);
    size_t size = number_bytes(payload);
    if (tag) return 1 + spare->count + ((tag - 1) << 8 * size | load_unsigned(bytes, size));
    if (!spare->count) return 0;

    uint64_t pattern = load_unsigned(bytes + spare->offset, spare->size) - spare->first;
    uint64_t number = pattern >> spare->shift;
    return number < spare->count && number << spare->shift == pattern ? 1 + number : 0;
}

void store_case(const swift_descriptor_t *type, void *value, uint32_t index)
{
    char *bytes = value;
    const swift_descriptor_t *payload = payload_of(type);
    if (!payload) {
        memcpy(bytes, &index, type->size);
        return;
    }
    const swift_spare_t *spare = &payload->spare;
    uint64_t number = index - 1, tag = 0;
    if (index) memset(bytes, 0, payload->size);
    if (index > spare->count) {
        number -= spare->count;
        tag = 1 + (number >> 8 * number_bytes(payload));
        memcpy(bytes, &number, number_bytes(payload));
    } else if (index) {
        number = spare->first + (number << spare->shift);
        memcpy(bytes + spare->offset, &number, spare->size);
    }
    memcpy(bytes + payload->size, &tag, type->size - payload->size);
}

static const swift_descriptor_t *enum_descriptor(const Metadata *metadata)
{
    const swift_descriptor_t *type = descriptor_of(metadata);
    if (type->kind != SWIFT_ENUM && type->kind != SWIFT_OPTIONAL)
        fatal("%s is not an enum or an optional", objro_swift_type_name(metadata));
    return type;
}

uint32_t objro_swift_get_case(const Metadata *type, const void *value)
{
    return case_of(enum_descriptor(type), value);
}

void objro_swift_set_case(const Metadata *type, void *value, uint32_t index)
{
    if (index >= enum_descriptor(type)->fields.count)
        fatal("%s has no case number %u", objro_swift_type_name(type), index);
    store_case(enum_descriptor(type), value, index);
}
