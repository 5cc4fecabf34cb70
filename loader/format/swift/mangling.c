// The shorthands for standard types, and how an identifier splits into words.
#include "loader/format/swift/mangling.h"

#include <string.h>

static const char *const standard_types['z' + 1] = {
    ['a'] = "Array",
    ['b'] = "Bool",
    ['D'] = "Dictionary",
    ['d'] = "Double",
    ['E'] = "Encodable",
    ['e'] = "Decodable",
    ['f'] = "Float",
    ['H'] = "Hashable",
    ['h'] = "Set",
    ['i'] = "Int",
    ['J'] = "Character",
    ['L'] = "Comparable",
    ['l'] = "Collection",
    ['N'] = "ClosedRange",
    ['n'] = "Range",
    ['O'] = "ObjectIdentifier",
    ['P'] = "UnsafePointer",
    ['p'] = "UnsafeMutablePointer",
    ['Q'] = "Equatable",
    ['q'] = "Optional",
    ['R'] = "UnsafeBufferPointer",
    ['r'] = "UnsafeMutableBufferPointer",
    ['S'] = "String",
    ['s'] = "Substring",
    ['T'] = "Sequence",
    ['u'] = "UInt",
    ['V'] = "UnsafeRawPointer",
    ['v'] = "UnsafeMutableRawPointer",
    ['W'] = "UnsafeRawBufferPointer",
    ['w'] = "UnsafeMutableRawBufferPointer",
    ['Y'] = "RawRepresentable",
};

const char *mangling_standard_type(char letter)
{
    return is_upper(letter) || is_lower(letter) ? standard_types[(int)letter] : NULL;
}

char mangling_standard_letter(const char *name)
{
    for (int letter = 'A'; letter <= 'z'; letter++)
        if (standard_types[letter] && strcmp(standard_types[letter], name) == 0) return letter;
    return 0;
}

word_t mangling_next_word(const char *from, const char *end)
{
    while (from < end) {
        const char *start = from++;
        if (is_digit(*start) || *start == '_') continue;
        while (from < end && *from != '_' && !(is_upper(*from) && !is_upper(from[-1])))
            from++;
        if (from - start >= 2) return (word_t){start, from - start};
    }
    return (word_t){end, 0};
}
