// A demangled symbol as a tree, and the state of the parser that builds it.
#pragma once

#include "loader/format/swift/mangling.h"

#include <setjmp.h>

typedef enum {
    NODE_NAME,         // text; as a context, a module
    NODE_PRIVATE_NAME, // left, declared in the file that right stands for
    NODE_EXTENSION,    // of left, in module right
    NODE_FIRST,        // marks the first item of a list; as a label, no label
    NODE_EMPTY,        // an empty list
    NODE_VARIADIC,
    NODE_EFFECT, // text

    // Types. Those with lists hold the first NODE_ITEM in `items`.
    NODE_NOMINAL,   // right, in context left
    NODE_CLASS,     // likewise
    NODE_PROTOCOL,  // likewise
    NODE_BOUND,     // left, applied to the items
    NODE_TUPLE,     // the items
    NODE_FUNCTION,  // from the items to left, with effects right
    NODE_ANY,       // conforms to the items
    NODE_QUALIFIED, // text, then left
    NODE_METATYPE,  // left, then text

    NODE_ITEM,        // left, labelled right, followed by text; `items` is the next
    NODE_CONFORMANCE, // of left to right, in module `items`
    NODE_MEMBER,      // right and the accessor in text, in context left, with type `items`
    NODE_CALLABLE,    // the same, with the type printed as a signature
    NODE_DESCRIBED,   // text, then left
} node_kind_t;

typedef struct node {
    node_kind_t kind;
    word_t text;
    const struct node *left, *right, *items;
} node_t;

typedef struct {
    const char *at, *end;
    jmp_buf refused;
    struct block *memory;
    size_t allocated;
    struct {
        const node_t **nodes;
        size_t count, room;
    } stack, substitutions;
    word_t words[MANGLING_LETTERS];
    size_t word_count;
} symbol_parser_t;

// reader.c: the parser's primitives. Each gives up on the symbol if it does not hold what is due.
_Noreturn void symbol_refuse(symbol_parser_t *parser);
void *symbol_allocate(symbol_parser_t *parser, size_t size);
void symbol_release(symbol_parser_t *parser);
node_t *symbol_node(symbol_parser_t *parser, node_t contents);
const node_t *symbol_name(symbol_parser_t *parser, const char *text);
char symbol_next(symbol_parser_t *parser);
bool symbol_accept(symbol_parser_t *parser, const char *text);
size_t symbol_number(symbol_parser_t *parser);
const node_t *symbol_identifier(symbol_parser_t *parser);
const node_t *symbol_operator(symbol_parser_t *parser, word_t letters, const char *fixity);

// print.c. Returns null past a limit.
char *symbol_print(const node_t *root);

#define TEXT(string) ((word_t){string, strlen(string)})
#define NODE(...) symbol_node(parser, (node_t){.kind = __VA_ARGS__})
