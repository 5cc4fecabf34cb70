// Tokens, and the parser's position among them.
#pragma once

#include "tools/swift/module.h"

typedef enum {
    TOKEN_END,
    TOKEN_WORD,   // an identifier or a keyword
    TOKEN_QUOTED, // an identifier in backticks
    TOKEN_INTEGER,
    TOKEN_FLOAT,
    TOKEN_STRING,
    TOKEN_MARK, // `->`, or any other one character
} token_kind_t;

typedef struct {
    token_kind_t kind;
    place_t place;
    const char *end;
    GString *bytes; // a string's contents
    bool starts_line;
} token_t;

typedef struct {
    module_t *module;
    token_t token; // the next to be read
} parser_t;

parser_t start_parser(module_t *module, const source_t *source);
// Moves to the next token, and returns the one passed.
token_t advance(parser_t *parser);
const char *token_text(const parser_t *parser, token_t token);

// Whether the next token is this word or mark.
bool looking_at(const parser_t *parser, const char *text);
bool skip(parser_t *parser, const char *text);
void expect(parser_t *parser, const char *text);
G_NORETURN void expected(const parser_t *parser, const char *what);

bool is_swift_identifier(const char *text);
bool is_keyword(const char *text);
int radix_of(const char *number);

// terms.c
syntax_t *parse_term(parser_t *parser);
syntax_t *parse_parentheses(parser_t *parser);
const char *parse_name(parser_t *parser);
