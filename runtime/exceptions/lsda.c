// Reads a function's language-specific data area, in the form of the Itanium C++ ABI.
#include "runtime/exceptions/lsda.h"

#include "runtime/support/fatal.h"

#include <string.h>

// DWARF's pointer encodings.
enum {
    FORM_POINTER = 0x0,
    FORM_ULEB128 = 0x1,
    FORM_UDATA4 = 0x3,
    FORM_UDATA8 = 0x4,
    FORM_SDATA4 = 0xb,
    FORM_SDATA8 = 0xc,
    FORM_MASK = 0xf,
    FROM_PC = 0x10,
    INDIRECT = 0x80,
    OMITTED = 0xff,
};

static inline uintptr_t read_leb128(const uint8_t **at, bool is_signed)
{
    if (likely(**at < (is_signed ? 0x40 : 0x80))) return *(*at)++;
    uintptr_t value = 0;
    unsigned shift = 0;
    uint8_t byte;
    do {
        byte = *(*at)++;
        value |= (uintptr_t)(byte & 0x7f) << shift;
        shift += 7;
    } while (byte & 0x80);
    if (is_signed && (byte & 0x40) && shift < 64) value |= ~(uintptr_t)0 << shift;
    return value;
}

static inline size_t fixed_size(uint8_t encoding)
{
    switch (encoding & ~(FROM_PC | INDIRECT)) {
    case FORM_UDATA4:
    case FORM_SDATA4:
        return 4;
    case FORM_POINTER:
    case FORM_UDATA8:
    case FORM_SDATA8:
        return 8;
    default:
        fatal("an exception table uses the unknown pointer encoding %#x", encoding);
    }
}

static inline uintptr_t read_encoded(const uint8_t **at, uint8_t encoding)
{
    if (likely(encoding == FORM_ULEB128)) return read_leb128(at, false);
    const uint8_t *field = *at;
    uintptr_t value;
    if (fixed_size(encoding) == 4) {
        int32_t word;
        memcpy(&word, field, sizeof word);
        value = (encoding & FORM_MASK) == FORM_SDATA4 ? (uintptr_t)word : (uint32_t)word;
    } else {
        memcpy(&value, field, sizeof value);
    }
    *at += fixed_size(encoding);
    if (value && (encoding & FROM_PC)) value += (uintptr_t)field;
    return value && (encoding & INDIRECT) ? *(const uintptr_t *)value : value;
}

typedef struct {
    const uint8_t *end; // types are numbered backwards from here
    uint8_t encoding;
} types_t;

static const void *type_at(types_t types, intptr_t number)
{
    const uint8_t *entry = types.end - number * fixed_size(types.encoding);
    return (const void *)read_encoded(&entry, types.encoding);
}

static landing_t follow_actions(const uint8_t *action, types_t types, uintptr_t address,
                                lsda_test_t *test, struct _Unwind_Exception *exception)
{
    landing_t landing = {LANDING_NONE, address, 0};
    for (;;) {
        // A negative selector is a C++ exception specification, which admits nothing of ours.
        intptr_t selector = (intptr_t)read_leb128(&action, true);
        if (selector == 0)
            landing.kind = LANDING_CLEANUP;
        else if (test && (selector < 0 || test(type_at(types, selector), exception)))
            return (landing_t){LANDING_HANDLER, address, selector};
        const uint8_t *link = action;
        intptr_t distance = (intptr_t)read_leb128(&action, true);
        if (!distance) return landing;
        action = link + distance;
    }
}

landing_t lsda_find(struct _Unwind_Context *frame, lsda_test_t *test,
                    struct _Unwind_Exception *exception)
{
    const uint8_t *at = (const uint8_t *)_Unwind_GetLanguageSpecificData(frame);
    if (!at) return (landing_t){.kind = LANDING_NONE};
    int interrupted = 0; // otherwise the address is the one after a call
    uintptr_t start = _Unwind_GetRegionStart(frame);
    uintptr_t place = _Unwind_GetIPInfo(frame, &interrupted) - start;
    place -= !interrupted;

    uint8_t encoding = *at++;
    uintptr_t pads = encoding == OMITTED ? start : read_encoded(&at, encoding);
    types_t types = {.encoding = *at++};
    uintptr_t distance = types.encoding == OMITTED ? 0 : read_leb128(&at, false);
    types.end = at + distance;
    encoding = *at++;
    distance = read_leb128(&at, false);

    for (const uint8_t *actions = at + distance; at < actions;) {
        uintptr_t first = read_encoded(&at, encoding), length = read_encoded(&at, encoding);
        uintptr_t pad = read_encoded(&at, encoding), action = read_leb128(&at, false);
        if (place - first >= length) continue;
        if (!pad) return (landing_t){.kind = LANDING_NONE};
        if (!action) return (landing_t){LANDING_CLEANUP, pads + pad, 0};
        return follow_actions(actions + action - 1, types, pads + pad, test, exception);
    }
    return (landing_t){.kind = LANDING_FORBIDDEN};
}
