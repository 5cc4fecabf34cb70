// The rules of Swift's mangling that the mangler and the demangler share.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    MANGLING_LETTERS = 26, // words, and the first substitutions, are each named by a letter
    MANGLING_MAX_REPEAT = 2048,
    // Punycode takes quadratic time, so names that need it have a limit, in characters.
    PUNYCODE_MAX_LENGTH = 1024,
    PUNYCODE_BUFFER_SIZE = 10 * PUNYCODE_MAX_LENGTH,
};

typedef struct {
    const char *text;
    size_t length;
} word_t;

// The standard library's type that `S` and this letter stand for, or null.
const char *mangling_standard_type(char letter);
// The reverse; 0 if the type has no shorthand.
char mangling_standard_letter(const char *name);

// The first word in [from, end) that can be substituted. Its length is 0 if there is none.
word_t mangling_next_word(const char *from, const char *end);

// Swift's Punycode, to and from code points. `out` has PUNYCODE_BUFFER_SIZE bytes, `points` room
// for PUNYCODE_MAX_LENGTH. Both return the count written; decoding returns 0 for bad input.
size_t punycode_encode(const uint32_t *points, size_t count, char *out);
size_t punycode_decode(word_t encoded, uint32_t *points);

static inline bool is_control(uint32_t point)
{
    return point < ' ' || point == 0x7F;
}

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool is_upper(char c)
{
    return c >= 'A' && c <= 'Z';
}

static inline bool is_lower(char c)
{
    return c >= 'a' && c <= 'z';
}
