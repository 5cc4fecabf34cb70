// Walks Objective-C type encodings. Any NUL-terminated text is safe to pass: nothing here reads
// past the NUL, recurses or fails. A type that is cut short ends at the NUL.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Past one type with its qualifiers. clang encodes a vector as no text at all, so the result is
// `type` itself before a digit, a quote, a comma or a closing bracket, as it is at the NUL.
const char *encoding_skip_type(const char *type);

// Past the name of the struct or union whose `{` or `(` is at `type`, template arguments included:
// at its `=`, its closing bracket or the NUL.
const char *encoding_skip_tag(const char *type);

// GNU runtimes write a bit-field as `b`, its offset, its type and its width. Apple's ABI has only
// the width. Returns the place of the type in the first form, and null for the second.
const char *encoding_bit_field_type(const char *field);

// Past a frame size or an argument's offset, if there is one.
const char *encoding_skip_offset(const char *text);

// A place in a method's or a block's signature.
//
//     for (signature_t at = {.rest = types}; signature_next(&at);) use(at.type, at.length);
typedef struct {
    const char *rest;
    const char *type; // not NUL-terminated; the return type comes first, then each argument
    size_t length;    // 0 for a vector
    unsigned long frame_size, offset;
} signature_t;

bool signature_next(signature_t *at);
