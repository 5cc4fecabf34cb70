// The class of a tagged pointer. runtime/class/layout.h has the bits.
#pragma once

#include "runtime/class/class.h"

enum { TAG_COUNT = TAG_BASIC_COUNT + 256 };

extern Class objro_tag_classes[TAG_COUNT];

static inline unsigned tag_of(const void *pointer)
{
    unsigned tag = (uintptr_t)pointer & TAG_EXTENDED;
    if (tag != TAG_EXTENDED) return tag;
    return TAG_BASIC_COUNT + (uint8_t)((uintptr_t)pointer >> TAG_EXTENDED_SHIFT);
}
