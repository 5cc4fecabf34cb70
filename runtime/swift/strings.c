// Swift's encodings of a String: small, a literal, or on the heap.
#include "runtime/swift/values.h"

#include <string.h>

enum { SMALL_CAPACITY = 15, TEXT_OFFSET = 32, SMALL_COUNT_SHIFT = 56 };

#define BIT(number) ((uint64_t)1 << (number))
// In the second word.
#define IMMORTAL BIT(63)
#define SMALL_ASCII BIT(62)
#define SMALL BIT(61)
#define ADDRESS_MASK (BIT(60) - 1)
// In the first, of a large string.
#define ASCII_AND_NFC (BIT(63) | BIT(62))
#define NATIVELY_STORED BIT(61)
#define TAIL_ALLOCATED BIT(60)
#define COUNT_MASK (BIT(48) - 1)

typedef struct {
    HeapObject header;
    uint64_t capacity, count_and_flags;
    char text[];
} storage_t;
_Static_assert(offsetof(storage_t, text) == TEXT_OFFSET, "a literal's address is biased by this");

static void destroy_storage(HeapObject *object)
{
    swift_deallocObject(object, sizeof(storage_t) + ((storage_t *)object)->capacity,
                        OBJECT_ALIGN_MASK);
}

static const struct {
    class_prefix_t prefix;
    HeapMetadata metadata;
} storage_type = {{.destroy = destroy_storage}, {MetadataKindHeapLocalVariable}};

static bool is_ascii(const char *text, size_t length)
{
    unsigned char all = 0;
    for (size_t i = 0; i < length; i++)
        all |= text[i];
    return all < 0x80;
}

SwiftString literal_string(const char *text, size_t length)
{
    bool ascii = is_ascii(text, length);
    if (length > SMALL_CAPACITY)
        return (SwiftString){length | TAIL_ALLOCATED | (ascii ? ASCII_AND_NFC : 0),
                             IMMORTAL | ((uintptr_t)text - TEXT_OFFSET)};
    SwiftString small = {0};
    if (length) memcpy(&small, text, length);
    small.object |= IMMORTAL | SMALL | (ascii ? SMALL_ASCII : 0) | length << SMALL_COUNT_SHIFT;
    return small;
}

const char *objro_swift_string_bytes(const SwiftString *string, size_t *length)
{
    if (string->object & SMALL || !string->object) {
        *length = string->object >> SMALL_COUNT_SHIFT & SMALL_CAPACITY;
        return (const char *)string;
    }
    *length = string->countAndFlags & COUNT_MASK;
    return (const char *)(string->object & ADDRESS_MASK) + TEXT_OFFSET;
}

void objro_swift_string_assign(SwiftString *string, const char *text, size_t length)
{
    SwiftString copy = literal_string(text, length);
    if (length > SMALL_CAPACITY) {
        storage_t *storage = (storage_t *)swift_allocObject(
            &storage_type.metadata, sizeof *storage + length + 1, OBJECT_ALIGN_MASK);
        copy = (SwiftString){copy.countAndFlags | NATIVELY_STORED, (uintptr_t)storage};
        storage->capacity = length + 1;
        storage->count_and_flags = copy.countAndFlags;
        *(char *)mempcpy(storage->text, text, length) = 0;
    }
    // Small strings and literals have the top bit set, so this leaves them alone.
    swift_release((HeapObject *)string->object);
    *string = copy;
}
