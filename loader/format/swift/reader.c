// The lexical part of demangling: numbers, identifiers and operators.
#include "loader/format/swift/demangle.h"
#include "loader/format/swift/tree.h"

#include <stdlib.h>
#include <string.h>

// Repeats and substituted words let a short symbol ask for much memory.
enum { BLOCK_SIZE = 1000, MAX_ALLOCATED = 64 * DEMANGLE_MAX_BYTES };

struct block {
    struct block *previous;
    size_t free;
    char bytes[];
};

void symbol_refuse(symbol_parser_t *parser)
{
    longjmp(parser->refused, 1);
}

void *symbol_allocate(symbol_parser_t *parser, size_t size)
{
    size = (size + sizeof(void *) - 1) & -sizeof(void *);
    if (!parser->memory || parser->memory->free < size) {
        size_t room = size > BLOCK_SIZE ? size : BLOCK_SIZE;
        if ((parser->allocated += room) > MAX_ALLOCATED) symbol_refuse(parser);
        struct block *block = malloc(sizeof *block + room);
        if (!block) symbol_refuse(parser);
        *block = (struct block){parser->memory, room};
        parser->memory = block;
    }
    return parser->memory->bytes + (parser->memory->free -= size);
}

void symbol_release(symbol_parser_t *parser)
{
    for (struct block *block; (block = parser->memory); free(block))
        parser->memory = block->previous;
}

node_t *symbol_node(symbol_parser_t *parser, node_t contents)
{
    node_t *node = symbol_allocate(parser, sizeof *node);
    *node = contents;
    return node;
}

const node_t *symbol_name(symbol_parser_t *parser, const char *text)
{
    return NODE(NODE_NAME, .text = TEXT(text));
}

char symbol_next(symbol_parser_t *parser)
{
    if (parser->at == parser->end) symbol_refuse(parser);
    return *parser->at++;
}

static char peek(const symbol_parser_t *parser)
{
    return parser->at < parser->end ? *parser->at : 0;
}

bool symbol_accept(symbol_parser_t *parser, const char *text)
{
    const char *at = parser->at;
    for (; *text; text++, at++)
        if (at == parser->end || *at != *text) return false;
    parser->at = at;
    return true;
}

size_t symbol_number(symbol_parser_t *parser)
{
    if (!is_digit(peek(parser))) symbol_refuse(parser);
    size_t number = 0;
    while (is_digit(peek(parser)))
        if ((number = number * 10 + (*parser->at++ - '0')) > DEMANGLE_MAX_BYTES)
            symbol_refuse(parser);
    return number;
}

static word_t take_bytes(symbol_parser_t *parser, size_t length)
{
    if (!length || length > (size_t)(parser->end - parser->at)) symbol_refuse(parser);
    word_t run = {parser->at, length};
    while (length--)
        if (is_control((unsigned char)*parser->at++)) symbol_refuse(parser);
    return run;
}

static char *put_utf8(char *out, uint32_t point)
{
    static const unsigned char leads[] = {0, 0xC0, 0xE0, 0xF0};
    int trailing = (point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
    *out++ = (char)(leads[trailing] | point >> 6 * trailing);
    while (trailing--)
        *out++ = (char)(0x80 | (point >> 6 * trailing & 0x3F));
    return out;
}

static const node_t *punycode_name(symbol_parser_t *parser, word_t encoded)
{
    // ASCII that may not stand in a symbol is moved to the first surrogates.
    enum { SURROGATES = 0xD800, MOVED_END = 0xD880, SURROGATES_END = 0xE000 };
    uint32_t points[PUNYCODE_MAX_LENGTH];
    size_t count = punycode_decode(encoded, points);
    if (!count) symbol_refuse(parser);
    char *text = symbol_allocate(parser, count * 4), *end = text;
    for (size_t i = 0; i < count; i++) {
        uint32_t point = points[i];
        if (point >= SURROGATES && point < MOVED_END) point -= SURROGATES;
        if (is_control(point) || (point >= SURROGATES && point < SURROGATES_END))
            symbol_refuse(parser);
        end = put_utf8(end, point);
    }
    return NODE(NODE_NAME, .text = {text, end - text});
}

static word_t literal_run(symbol_parser_t *parser)
{
    word_t run = take_bytes(parser, symbol_number(parser)), word = {run.text, 0};
    while (parser->word_count < MANGLING_LETTERS &&
           (word = mangling_next_word(word.text + word.length, parser->at)).length)
        parser->words[parser->word_count++] = word;
    return run;
}

static word_t earlier_word(symbol_parser_t *parser, char letter)
{
    size_t index = is_upper(letter) ? letter - 'A' : letter - 'a';
    if (index >= parser->word_count) symbol_refuse(parser);
    return parser->words[index];
}

// Reads runs and words, joining them in `out` if it is given. Returns their length.
static size_t join_words(symbol_parser_t *parser, char *out)
{
    size_t length = 0;
    for (bool last = false, done = false; !done;) {
        char letter = peek(parser);
        word_t part;
        if (!last && (is_upper(letter) || is_lower(letter))) {
            part = earlier_word(parser, symbol_next(parser));
            last = is_upper(letter);
        } else if (last && symbol_accept(parser, "0")) {
            break;
        } else {
            part = literal_run(parser);
            done = last;
        }
        if (out) memcpy(out + length, part.text, part.length);
        if ((length += part.length) > DEMANGLE_MAX_BYTES) symbol_refuse(parser);
    }
    return length;
}

const node_t *symbol_identifier(symbol_parser_t *parser)
{
    if (symbol_accept(parser, "00")) {
        size_t length = symbol_number(parser);
        symbol_accept(parser, "_");
        return punycode_name(parser, take_bytes(parser, length));
    }
    if (!symbol_accept(parser, "0")) return NODE(NODE_NAME, .text = literal_run(parser));

    const char *start = parser->at;
    size_t word_count = parser->word_count;
    char *text = symbol_allocate(parser, join_words(parser, NULL));
    parser->at = start;
    parser->word_count = word_count;
    return NODE(NODE_NAME, .text = {text, join_words(parser, text)});
}

const node_t *symbol_operator(symbol_parser_t *parser, word_t letters, const char *fixity)
{
    static const char codes[] = "acdeglmnopqrstxz", signs[] = "&@/=><*!|+?%-~^.";
    char *text = symbol_allocate(parser, letters.length + strlen(fixity) + 1);
    for (size_t i = 0; i < letters.length; i++) {
        const char *code = strchr(codes, letters.text[i]);
        if (!code && (unsigned char)letters.text[i] < 0x80) symbol_refuse(parser);
        text[i] = code ? signs[code - codes] : letters.text[i];
    }
    strcpy(text + letters.length, fixity);
    return symbol_name(parser, text);
}
