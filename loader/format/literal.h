// The two layouts of a string literal.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define LITERAL_CLASS_NAME "NSConstantString"
#define NARROW_LITERAL_SECTION "__DATA,__objc_stringobj,regular,no_dead_strip"
#define WIDE_LITERAL_SECTION "objro_literals"

// As clang writes one.
typedef struct {
    void *isa;
    const char *bytes; // UTF-8, NUL-terminated
    uint32_t size;
} narrow_literal_t;

// As GNUstep's Foundation has one on libobjc2. The packer makes these from clang's.
typedef struct {
    void *isa;
    uint32_t flags;  // the encoding; the high half is the Foundation's
    uint32_t length; // in UTF-16 code units
    uint32_t size;   // of the data, without its terminator
    uint32_t hash;   // the Foundation fills it in
    // UTF-16 data is followed by its terminator, and then by the text as clang wrote it: a
    // uint32_t for its size, which may be misaligned, and the bytes with a NUL.
    const char *data;
} wide_literal_t;
enum { LITERAL_ASCII = 0, LITERAL_UTF16 = 2, LITERAL_ENCODING_MASK = 3 };

// How far the UTF-8 text is from the start of the data.
static inline size_t literal_utf8_offset(const wide_literal_t *wide)
{
    if ((wide->flags & LITERAL_ENCODING_MASK) == LITERAL_ASCII) return 0;
    return wide->size + sizeof(uint16_t) + sizeof(uint32_t);
}

static inline narrow_literal_t literal_narrowed(const wide_literal_t *wide)
{
    size_t offset = literal_utf8_offset(wide);
    if (!offset) return (narrow_literal_t){wide->isa, wide->data, wide->size};
    narrow_literal_t narrow = {wide->isa, wide->data + offset, 0};
    memcpy(&narrow.size, narrow.bytes - sizeof narrow.size, sizeof narrow.size);
    return narrow;
}

// Decodes the character at `*at`, which is before `end`, and moves past it. Returns how many UTF-16
// code units it takes. A byte that starts no valid character gives U+FFFD.
static inline int utf8_next(const char **at, const char *end, uint16_t units[2])
{
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const void *)(*at)++;
    units[0] = bytes[0] < 0x80 ? bytes[0] : 0xfffd;
    int more = bytes[0] >= 0xf0 ? 3 : bytes[0] >= 0xe0 ? 2 : 1;
    if (bytes[0] < 0xc0 || bytes[0] >= 0xf8 || more > end - *at) return 1;
    uint32_t code = bytes[0] & 0x3f >> more;
    for (int i = 1; i <= more; i++) {
        if ((bytes[i] & 0xc0) != 0x80) return 1;
        code = code << 6 | (bytes[i] & 0x3f);
    }
    if (code < least[more] || code > 0x10ffff || (code >= 0xd800 && code < 0xe000)) return 1;
    *at += more;
    units[0] = code < 0x10000 ? code : 0xd800 + ((code - 0x10000) >> 10);
    units[1] = 0xdc00 + (code & 0x3ff);
    return code < 0x10000 ? 1 : 2;
}
