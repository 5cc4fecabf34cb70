// Tokens, the parser's position among them, and what the files of this folder share.
#pragma once

#include "tools/swift/module.h"

typedef enum {
    TOKEN_END,
    TOKEN_WORD,   // an identifier or a keyword
    TOKEN_QUOTED, // an identifier in backticks
    TOKEN_INTEGER,
    TOKEN_FLOAT,
    TOKEN_STRING,
    TOKEN_REGEX,
    TOKEN_MARK, // `->`, `#` with the word after it, or any other one character
} token_kind_t;

typedef struct {
    token_kind_t kind;
    place_t place;
    const char *end;
    GString *bytes; // a string's contents; only when compiling
    bool starts_line;
} token_t;

// A copy can be moved on without moving the original.
typedef struct {
    module_t *module;
    token_t previous;
    token_t token; // the next to be read
} parser_t;

// The attributes and modifiers before a declaration.
typedef struct {
    place_t final, ownership_place; // `at` is null if the modifier is absent
    swift_ownership_t ownership;
    access_t access;
    syntax_t *attributes;        // a list of those that the language does not define
    syntax_t *layout_attributes; // a list; see attributes.c
    const problem_t *obstacle;   // something here rules out a layout
    bool is_static, is_lazy, is_override, is_indirect;
    bool is_objc, is_marker, is_wrapper, is_unavailable;
} modifiers_t;

// lexer.c
parser_t start_parser(const source_t *source); // checks the text first
parser_t parser_at(const source_t *source, const char *at);
// Moves to the next token, and returns the one passed.
token_t advance(parser_t *parser);
parser_t look_ahead(const parser_t *parser);
const char *token_text(const parser_t *parser, token_t token);

// `words` is one or more words or marks, with a space between each two.
bool token_is(const token_t *token, const char *words);
bool looking_at(const parser_t *parser, const char *words);
bool skip(parser_t *parser, const char *words);
bool at_name(const parser_t *parser);
bool is_attached(const parser_t *parser); // no space comes before the next token
void expect(parser_t *parser, const char *text);
G_NORETURN void expected(const parser_t *parser, const char *what);
G_NORETURN void refuse_at(const parser_t *parser, const char *at, const char *message);
// When compiling, refuses the feature that starts at the next token. `feature` is a plural.
void survey_only(const parser_t *parser, const char *feature);
// skip(), for words that start such a feature.
bool skip_in_survey(parser_t *parser, const char *words, const char *feature);

bool is_swift_identifier(const char *text);
bool is_keyword(const char *text);
int radix_of(const char *number);

// strings.c. Returns the end of the string or regular expression that `token` starts, and sets its
// kind. Returns null if it starts neither. The parser is at the token before.
const char *scan_literal(const parser_t *parser, token_t *token);

// skip.c
void skip_to_closer(parser_t *parser); // from an opening bracket to the one that matches it
void skip_token_or_group(parser_t *parser);
// Moves past `<...>`, unless the `<` is an operator.
bool skip_generic_arguments(parser_t *parser);
// Where a stretch of text ends, apart from at a closing bracket.
typedef struct {
    const char *marks; // for looking_at()
    bool in_brackets;  // so no declaration can follow
    bool ends_value;   // so a property's observers may follow
} stops_t;
bool at_stop(const parser_t *parser, stops_t stops);
void skip_to_stop(parser_t *parser, stops_t stops);
// The first word of the block of accessors that starts at the next token.
token_t first_accessor(const parser_t *parser);

// modifiers.c
bool at_modifier(const parser_t *parser);
modifiers_t parse_modifiers(parser_t *parser);

// conditions.c. Reads `#if`, `#elseif`, `#else` or `#endif`, if one comes next.
#define CONDITIONAL_DIRECTIVES "#if #elseif #else #endif"
bool parse_conditional(parser_t *parser);

// terms.c
syntax_t *new_syntax(syntax_kind_t kind, place_t place);
syntax_t *parse_term(parser_t *parser);
// In a survey, text that is not one term followed by a stop becomes a SYNTAX_SKIPPED.
syntax_t *parse_or_skip(parser_t *parser, stops_t stops);
syntax_t *parse_parentheses(parser_t *parser);
const char *parse_name(parser_t *parser);
