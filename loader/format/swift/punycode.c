// Punycode (RFC 3492) as Swift spells it: `_` is the delimiter, and A to J are the last digits.
#include "loader/format/swift/mangling.h"

#include <string.h>

enum { BASE = 36, LEAST = 1, MOST = 26, SKEW = 38, DAMP = 700, FIRST_BIAS = 72 };
enum { FIRST_POINT = 0x80, LAST_POINT = 0x10FFFF };

static const char digits[BASE + 1] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJ";

static uint64_t threshold(uint64_t position, uint64_t bias)
{
    if (position <= bias) return LEAST;
    return position - bias > MOST ? MOST : position - bias;
}

static uint64_t next_bias(uint64_t delta, uint64_t count, bool first)
{
    delta /= first ? DAMP : 2;
    delta += delta / count;
    uint64_t bias = 0;
    for (; delta > (BASE - LEAST) * MOST / 2; bias += BASE)
        delta /= BASE - LEAST;
    return bias + (BASE - LEAST + 1) * delta / (delta + SKEW);
}

static char *put_number(char *out, uint64_t number, uint64_t bias)
{
    for (uint64_t position = BASE;; position += BASE) {
        uint64_t low = threshold(position, bias);
        if (number < low) break;
        *out++ = digits[low + (number - low) % (BASE - low)];
        number = (number - low) / (BASE - low);
    }
    *out++ = digits[number];
    return out;
}

size_t punycode_encode(const uint32_t *points, size_t count, char *out)
{
    char *end = out;
    for (size_t i = 0; i < count; i++)
        if (points[i] < FIRST_POINT) *end++ = (char)points[i];
    size_t plain = end - out, done = plain;
    if (plain) *end++ = '_';

    uint64_t delta = 0, bias = FIRST_BIAS;
    for (uint32_t floor = FIRST_POINT; done < count; delta++) {
        uint32_t point = UINT32_MAX;
        for (size_t i = 0; i < count; i++)
            if (points[i] >= floor && points[i] < point) point = points[i];
        delta += (uint64_t)(point - floor) * (done + 1);
        for (size_t i = 0; i < count; i++) {
            delta += points[i] < point;
            if (points[i] != point) continue;
            end = put_number(end, delta, bias);
            bias = next_bias(delta, done + 1, done == plain);
            delta = 0;
            done++;
        }
        floor = point + 1;
    }
    return end - out;
}

static bool take_number(const char **at, const char *end, uint64_t bias, uint64_t *number)
{
    *number = 0;
    for (uint64_t position = BASE, weight = 1; *at < end && weight <= UINT32_MAX;
         position += BASE) {
        const char *found = memchr(digits, *(*at)++, BASE);
        if (!found) break;
        uint64_t digit = found - digits, low = threshold(position, bias);
        *number += digit * weight;
        if (digit < low) return true;
        weight *= BASE - low;
    }
    return false;
}

size_t punycode_decode(word_t encoded, uint32_t *points)
{
    const char *at = encoded.text, *end = at + encoded.length;
    const char *delimiter = memrchr(at, '_', encoded.length);
    size_t count = 0;
    if (delimiter) {
        if (delimiter - at > PUNYCODE_MAX_LENGTH) return 0;
        for (; at < delimiter; at++)
            if ((points[count++] = (unsigned char)*at) >= FIRST_POINT) return 0;
        at++;
    }
    for (uint64_t point = FIRST_POINT, index = 0, bias = FIRST_BIAS, delta; at < end; index++) {
        if (count == PUNYCODE_MAX_LENGTH || !take_number(&at, end, bias, &delta)) return 0;
        bias = next_bias(delta, ++count, index == 0);
        index += delta;
        point += index / count;
        index %= count;
        if (point > LAST_POINT) return 0;
        memmove(points + index + 1, points + index, (count - 1 - index) * sizeof *points);
        points[index] = point;
    }
    return count;
}
