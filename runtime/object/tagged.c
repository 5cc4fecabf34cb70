// Tagged pointers: small values that are objects without memory.
#include "runtime/object/tagged.h"

#include "runtime/class/realize.h"

#include <objro/spi.h>
#include <objro/tagged.h>
#include <sys/random.h>

enum { PAYLOAD_SHIFT = 3, BASIC_BITS = 60, EXTENDED_BITS = 52 };
#define MARKER ((uintptr_t)1 << 63)

Class objro_tag_classes[TAG_COUNT];

// Payloads are scrambled, so that a stray write cannot forge a chosen value.
uintptr_t objro_tag_scramble;

static bool is_valid(unsigned tag)
{
    return tag < TAG_COUNT && tag != TAG_EXTENDED;
}

static unsigned payload_bits(unsigned tag)
{
    return tag < TAG_BASIC_COUNT ? BASIC_BITS : EXTENDED_BITS;
}

BOOL objro_tagged_register(unsigned tag, Class cls)
{
    static bool scrambling;
    if (!is_valid(tag) || !cls || !objro_class_ro(cls)) return NO;
    HOLD(runtime_lock);
    // If the kernel has no randomness yet, payloads stay plain.
    if (!scrambling && getrandom(&objro_tag_scramble, sizeof objro_tag_scramble, GRND_NONBLOCK) < 0)
        objro_tag_scramble = 0;
    scrambling = true;
    if (!objro_tag_classes[tag]) STORE(objro_tag_classes[tag], cls, RELEASE);
    return objro_tag_classes[tag] == cls;
}

void _objc_registerTaggedPointerClass(uint16_t tag, Class cls)
{
    if (!objro_tagged_register(tag, cls))
        fatal("tag %u cannot be given to %s: it is out of range, or taken", tag,
              class_getName(cls));
}

Class _objc_getClassForTag(uint16_t tag)
{
    return is_valid(tag) ? LOAD(objro_tag_classes[tag], ACQUIRE) : Nil;
}

id objro_tagged_make(unsigned tag, uintptr_t payload)
{
    if (!is_valid(tag) || !LOAD(objro_tag_classes[tag], ACQUIRE)) fatal("tag %u has no class", tag);
    uintptr_t bits = (payload ^ objro_tag_scramble) & (((uintptr_t)1 << payload_bits(tag)) - 1);
    uintptr_t tag_bits =
        tag < TAG_BASIC_COUNT
            ? tag
            : (uintptr_t)(tag - TAG_BASIC_COUNT) << TAG_EXTENDED_SHIFT | TAG_EXTENDED;
    return (id)(MARKER | bits << PAYLOAD_SHIFT | tag_bits);
}

BOOL objro_is_tagged(const void *pointer)
{
    return (intptr_t)pointer < 0;
}

unsigned objro_tagged_tag(const void *pointer)
{
    return tag_of(pointer);
}

// The payload at the top of a word, and how far that is from the bottom.
static uintptr_t raised_payload(const void *pointer, unsigned *shift)
{
    *shift = 64 - payload_bits(tag_of(pointer));
    return ((uintptr_t)pointer >> PAYLOAD_SHIFT ^ objro_tag_scramble) << *shift;
}

uintptr_t objro_tagged_value(const void *pointer)
{
    unsigned shift;
    uintptr_t raised = raised_payload(pointer, &shift);
    return raised >> shift;
}

intptr_t objro_tagged_signed_value(const void *pointer)
{
    unsigned shift;
    intptr_t raised = raised_payload(pointer, &shift);
    return raised >> shift;
}
