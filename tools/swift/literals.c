// What number and character literals stand for.
#include "tools/swift/parse/parser.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool read_magnitude(const char *digits, uint64_t *magnitude)
{
    int radix = radix_of(digits);
    return g_ascii_string_to_unsigned(radix == 10 ? digits : digits + 2, radix, 0, UINT64_MAX,
                                      magnitude, NULL);
}

static bool integer_bits(const char *digits, bool is_negative, const type_t *type, uint64_t *bits)
{
    uint64_t magnitude, most = UINT64_MAX >> (64 - 8 * type->size);
    if (type->kind == SWIFT_SIGNED)
        most = most / 2 + is_negative;
    else if (is_negative)
        most = 0;
    if (!read_magnitude(digits, &magnitude) || magnitude > most) return false;
    *bits = is_negative ? -magnitude : magnitude;
    return true;
}

static bool float_bits(const char *digits, bool is_negative, const type_t *type, uint64_t *bits)
{
    char decimal[24];
    if (radix_of(digits) < 10) {
        if (!read_magnitude(digits, bits)) return false;
        g_snprintf(decimal, sizeof decimal, "%" G_GUINT64_FORMAT, *bits);
        digits = decimal;
    }
    // Each is read at its own precision: going through double would round twice.
    float narrow = strtof(digits, NULL);
    double wide = strtod(digits, NULL);
    bool is_narrow = type->size == sizeof narrow;
    *bits = 0;
    memcpy(bits, is_narrow ? (void *)&narrow : (void *)&wide, type->size);
    *bits |= (uint64_t)is_negative << (8 * type->size - 1);
    return is_narrow ? isfinite(narrow) : isfinite(wide);
}

bool number_bits(module_t *module, const syntax_t *literal, const type_t *type, uint64_t *bits)
{
    bool is_integer = literal->kind == SYNTAX_INTEGER, is_negative = literal->text[0] == '-';
    if (type->kind > SWIFT_FLOAT || (type->kind != SWIFT_FLOAT && !is_integer)) return false;
    char *digits = g_string_chunk_insert(module->strings, literal->text + is_negative);
    char *end = digits;
    for (const char *at = digits; *at; at++)
        if (*at != '_') *end++ = *at;
    *end = 0;

    // The integer -0 is 0, even as a Double.
    if (is_integer && read_magnitude(digits, bits) && !*bits) return true;
    if (!(type->kind == SWIFT_FLOAT ? float_bits : integer_bits)(digits, is_negative, type, bits))
        refuse(literal->place, "this number does not fit in '%s'", type->spelling);
    return true;
}

// GLib has no grapheme breaker. This knows marks, Hangul syllables, emoji sequences and flags.
bool is_one_character(const GString *text)
{
    enum { JOINER = 0x200D };
    if (text->len == 2 && g_str_equal(text->str, "\r\n")) return true;
    if (!text->len) return false;
    gunichar previous = g_utf8_get_char(text->str);
    const char *second = g_utf8_next_char(text->str);
    for (const char *at = second; at < text->str + text->len; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        GUnicodeBreakType kind = g_unichar_break_type(c);
        bool ends_flag = at == second && kind == G_UNICODE_BREAK_REGIONAL_INDICATOR &&
                         kind == g_unichar_break_type(previous);
        if (!g_unichar_ismark(c) && !g_unichar_iszerowidth(c) && !ends_flag &&
            kind != G_UNICODE_BREAK_EMOJI_MODIFIER && previous != JOINER)
            return false;
        previous = c;
    }
    return true;
}
