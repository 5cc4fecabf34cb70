// Walks Objective-C type encodings.
#include "loader/format/encoding.h"

#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
#define PREFIXES "rnNoORVAj^" // qualifiers, _Atomic, _Complex and pointer

static const char *skip_quoted(const char *text)
{
    const char *end = strchrnul(text + 1, '"');
    return *end ? end + 1 : end;
}

// The length of a character literal such as '}' or '\'' in a template's arguments; else 1.
static size_t literal_length(const char *text)
{
    size_t last = text[1] == '\\' && text[2] ? 3 : 2;
    return text[1] && text[last] == '\'' ? last + 1 : 1;
}

const char *encoding_skip_tag(const char *type)
{
    const char *at = type + 1 + strcspn(type + 1, "<=})");
    if (*at != '<') return at;
    // Angle brackets need not pair up (`->`, `operator<`), so only the others are counted.
    for (size_t depth = 0; *at; at += *at == '\'' ? literal_length(at) : 1) {
        if (strchr("({[", *at)) depth++;
        if (strchr(")}]", *at) && depth-- == 0) break;
        if (*at == '>' && at[1] == '=' && depth == 0) return at + 1;
    }
    return at;
}

// Past an array, a struct, a union or a block's signature.
static const char *skip_brackets(const char *at)
{
    size_t depth = 0;
    do {
        if (strchr("{([<", *at)) depth++;
        if (strchr("})]>", *at)) depth--;
        if (*at == '{' || *at == '(')
            at = encoding_skip_tag(at);
        else
            at = *at == '"' ? skip_quoted(at) : at + 1;
    } while (*at && depth);
    return at;
}

const char *encoding_bit_field_type(const char *field)
{
    const char *after = field + 1 + strspn(field + 1, DIGITS);
    return *after && strchr("cCsSiIlLqQtTB", *after) && strspn(after + 1, DIGITS) ? after : NULL;
}

const char *encoding_skip_type(const char *type)
{
    type += strspn(type, PREFIXES);
    switch (*type) {
    case '{':
    case '(':
    case '[':
        return skip_brackets(type);
    case 'b':
        type = encoding_bit_field_type(type) ?: type;
        return type + 1 + strspn(type + 1, DIGITS);
    case '@':
        if (type[1] == '"') return skip_quoted(type + 1);
        if (type[1] != '?') return type + 1;
        return type[2] == '<' ? skip_brackets(type + 2) : type + 2;
    default:
        return strchr(DIGITS "\",})]>", *type) ? type : type + 1;
    }
}

const char *encoding_skip_offset(const char *text)
{
    text += *text == '+';
    text += *text == '-';
    return text + strspn(text, DIGITS);
}

// A vector argument's offset runs on from the one before it: in "v32@0:816", 8 and then 16. No
// offset passes the frame's size and they ascend, which tells where to cut.
static const char *take_offset(signature_t *at, const char *text)
{
    unsigned long offset = 0;
    const char *cut = NULL;
    unsigned long offset_at_cut = 0;
    for (const char *digit = text; *digit >= '0' && *digit <= '9'; digit++) {
        offset = offset * 10 + (unsigned long)(*digit - '0');
        if (offset > at->frame_size) {
            if (!cut) break;
            at->offset = offset_at_cut;
            return cut;
        }
        if (!cut && offset > at->offset) cut = digit + 1, offset_at_cut = offset;
    }
    at->offset = offset;
    return encoding_skip_offset(text);
}

bool signature_next(signature_t *at)
{
    if (!at->rest || !*at->rest) return false;
    bool is_return_type = !at->type;
    at->type = at->rest;
    const char *end = encoding_skip_type(at->type);
    at->length = (size_t)(end - at->type);
    if (is_return_type) at->frame_size = strtoul(end, NULL, 10);
    at->rest = is_return_type ? encoding_skip_offset(end) : take_offset(at, end);
    return at->rest > at->type;
}
