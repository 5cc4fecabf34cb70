// Converts between the two names of a Swift class. It stands apart from the demangler of symbols so
// that libobjro can link it alone.
#include "loader/format/swift/runtime_name.h"

#include "loader/format/swift/mangling.h"

#include <stdio.h>
#include <string.h>

static const char outer_kinds[] = {'C', 'V', 'O'};

// The modules that have short forms, each with its dot. Objective-C's classes are in __C.
static const struct {
    const char *mangled, *readable;
} modules[] = {{"s", "Swift."}, {"So", "__C."}};

typedef struct {
    const char *at, *end; // what is left to read
    char *out;
    size_t length; // of what has been written
} converter_t;

static bool take(converter_t *converter, const char *text)
{
    size_t length = strlen(text);
    if (length > (size_t)(converter->end - converter->at) ||
        memcmp(converter->at, text, length) != 0)
        return false;
    converter->at += length;
    return true;
}

static void put_word(converter_t *converter, word_t word)
{
    if (converter->out) memcpy(converter->out + converter->length, word.text, word.length);
    converter->length += word.length;
}

static void put_text(converter_t *converter, const char *text)
{
    put_word(converter, (word_t){text, strlen(text)});
}

// Reads a length and that many bytes. The result is empty if they are not there.
static word_t take_counted(converter_t *converter)
{
    size_t length = 0, left = converter->end - converter->at;
    if (take(converter, "0")) return (word_t){0};
    for (; left && length <= left && is_digit(*converter->at); left--)
        length = 10 * length + (*converter->at++ - '0');
    if (length > left) return (word_t){0};
    for (size_t i = 0; i < length; i++)
        if (is_control((unsigned char)converter->at[i])) return (word_t){0};
    converter->at += length;
    return (word_t){converter->at - length, length};
}

static bool demangle_module(converter_t *converter)
{
    for (size_t i = 0; i < sizeof modules / sizeof *modules; i++) {
        if (!take(converter, modules[i].mangled)) continue;
        put_text(converter, modules[i].readable);
        return true;
    }
    word_t name = take_counted(converter);
    if (!name.length) return false;
    put_word(converter, name);
    put_text(converter, ".");
    return true;
}

static bool demangle_type(converter_t *converter)
{
    bool is_private = take(converter, "P");
    word_t file = is_private ? take_counted(converter) : (word_t){0},
           name = take_counted(converter);
    if (!name.length || (is_private && !file.length)) return false;
    if (is_private) put_text(converter, "(");
    put_word(converter, name);
    if (!is_private) return true;
    put_text(converter, " in ");
    put_word(converter, file);
    put_text(converter, ")");
    return true;
}

size_t runtime_name_demangle(const char *mangled, size_t length, char *out)
{
    converter_t converter = {mangled, mangled + length, out, 0};
    if (!take(&converter, "_Tt")) return 0;
    bool is_protocol = take(&converter, "P");
    size_t levels = is_protocol;
    for (; converter.at < converter.end && memchr(outer_kinds, *converter.at, sizeof outer_kinds);
         converter.at++)
        levels++;
    if (!levels || !demangle_module(&converter)) return 0;
    while (levels--) {
        if (!demangle_type(&converter)) return 0;
        if (levels) put_text(&converter, ".");
    }
    if (is_protocol && !take(&converter, "_")) return 0;
    return converter.at == converter.end ? converter.length : 0;
}

static bool put_counted(converter_t *converter, const char *start, const char *end)
{
    char digits[24];
    snprintf(digits, sizeof digits, "%td", end - start);
    put_text(converter, digits);
    put_word(converter, (word_t){start, end - start});
    return start < end;
}

// Mangles the name up to the next dot, and moves past that.
static bool mangle_part(converter_t *converter)
{
    const char *start = converter->at, *end = strchrnul(start, '.');
    converter->at = *end ? end + 1 : end;
    const char *in = *start == '(' && end[-1] == ')' ? memmem(start, end - start, " in ", 4) : NULL;
    if (!in) return put_counted(converter, start, end);
    put_text(converter, "P");
    return put_counted(converter, in + 4, end - 1) && put_counted(converter, start + 1, in);
}

static bool mangle_module(converter_t *converter)
{
    for (size_t i = 0; i < sizeof modules / sizeof *modules; i++) {
        if (!take(converter, modules[i].readable)) continue;
        put_text(converter, modules[i].mangled);
        return true;
    }
    return mangle_part(converter);
}

size_t runtime_name_mangle(const char *readable, runtime_name_kind_t kind, size_t guess, char *out)
{
    converter_t converter = {readable, strchr(readable, 0), out, 0};
    put_text(&converter, (char[]){'_', 'T', 't', (char)kind, 0});
    size_t levels = 0;
    for (const char *dot = readable; (dot = strchr(dot, '.')); dot++) {
        if (!levels++) continue;
        put_word(&converter, (word_t){&outer_kinds[guess % sizeof outer_kinds], 1});
        guess /= sizeof outer_kinds;
    }
    if (!levels || guess || !mangle_module(&converter)) return 0;
    while (levels--)
        if (!mangle_part(&converter)) return 0;
    if (kind == RUNTIME_NAME_PROTOCOL) put_text(&converter, "_");
    return converter.length;
}
