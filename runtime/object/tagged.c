// Tagged pointers: small values that are objects without memory. <objro/tagged.h> numbers its tags
// from 0, and loader/format/class_object.h has the bits.
#include "runtime/object/tagged.h"

#include "runtime/class/class_of.h"
#include "runtime/class/record.h"

#include <objro/spi.h>
#include <objro/tagged.h>
#include <sys/random.h>

enum { BASIC_TAGS = 7, FIRST_EXTENDED_TAG = 8, TAG_COUNT = FIRST_EXTENDED_TAG + 256 };

// Payloads are scrambled, so that a stray write cannot forge a chosen value.
uintptr_t objro_tag_scramble;

static bool is_valid(unsigned tag)
{
    return tag < TAG_COUNT && tag != BASIC_TAGS;
}

// Slot 0 is for addresses.
static unsigned slot_of_tag(unsigned tag)
{
    return tag < BASIC_TAGS ? tag + 1 : tag - FIRST_EXTENDED_TAG + TAG_BASIC_SLOTS;
}

static unsigned payload_shift(unsigned slot)
{
    return slot < TAG_BASIC_SLOTS ? TAG_BASIC_PAYLOAD_SHIFT : TAG_EXTENDED_PAYLOAD_SHIFT;
}

static bool slot_can_have(unsigned slot, Class cls)
{
    return !tag_classes[slot] || tag_classes[slot] == cls;
}

// Nil frees the tag.
static bool set_tag_class(unsigned tag, Class cls)
{
    static bool is_scrambling;
    if (!is_valid(tag) || (cls && !objro_class_ro(cls))) return false;
    HOLD(runtime_lock);
    // If the kernel has no randomness yet, payloads stay plain.
    if (!is_scrambling &&
        getrandom(&objro_tag_scramble, sizeof objro_tag_scramble, GRND_NONBLOCK) < 0)
        objro_tag_scramble = 0;
    is_scrambling = true;
    unsigned slot = slot_of_tag(tag);
    if (cls && (!slot_can_have(slot, cls) || (tag > BASIC_TAGS && tag_classes[TAG_EXTENDED])))
        return false;
    STORE(tag_classes[slot], cls, RELEASE);
    return true;
}

bool tagged_register_low_bits(unsigned bits, Class cls)
{
    if (!bits || bits > TAG_MASK || !cls || !objro_class_ro(cls)) return false;
    unsigned twin = bits + TAG_MASK + 1; // the slot for when the fourth bit is set
    HOLD(runtime_lock);
    if (!slot_can_have(bits, cls) || !slot_can_have(twin, cls)) return false;
    for (unsigned slot = TAG_BASIC_SLOTS; twin == TAG_EXTENDED && slot < TAG_SLOTS; slot++)
        if (tag_classes[slot]) return false;
    STORE(tag_classes[bits], cls, RELEASE);
    STORE(tag_classes[twin], cls, RELEASE);
    return true;
}

BOOL objro_tagged_register(unsigned tag, Class cls)
{
    return cls && set_tag_class(tag, cls);
}

void _objc_registerTaggedPointerClass(uint16_t tag, Class cls)
{
    if (!set_tag_class(tag, cls))
        fatal("tag %u cannot be given to %s: it is out of range, or taken", tag,
              class_getName(cls));
}

Class _objc_getClassForTag(uint16_t tag)
{
    return is_valid(tag) ? LOAD(tag_classes[slot_of_tag(tag)], ACQUIRE) : Nil;
}

id objro_tagged_make(unsigned tag, uintptr_t payload)
{
    if (!_objc_getClassForTag(tag) || tag >= TAG_COUNT) fatal("tag %u has no class", tag);
    unsigned slot = slot_of_tag(tag);
    uintptr_t tag_bits = slot < TAG_BASIC_SLOTS
                             ? slot
                             : (slot - TAG_BASIC_SLOTS) << TAG_BASIC_PAYLOAD_SHIFT | TAG_EXTENDED;
    return (id)((payload ^ objro_tag_scramble) << payload_shift(slot) | tag_bits);
}

BOOL objro_is_tagged(const void *pointer)
{
    return ((uintptr_t)pointer & TAG_MASK) != 0;
}

unsigned objro_tagged_tag(const void *pointer)
{
    unsigned slot = tag_slot(pointer);
    return slot < TAG_BASIC_SLOTS ? (slot & TAG_MASK) - 1
                                  : slot - TAG_BASIC_SLOTS + FIRST_EXTENDED_TAG;
}

uintptr_t objro_tagged_value(const void *pointer)
{
    unsigned shift = payload_shift(tag_slot(pointer));
    return ((uintptr_t)pointer ^ objro_tag_scramble << shift) >> shift;
}

intptr_t objro_tagged_signed_value(const void *pointer)
{
    unsigned shift = payload_shift(tag_slot(pointer));
    return (intptr_t)((uintptr_t)pointer ^ objro_tag_scramble << shift) >> shift;
}
