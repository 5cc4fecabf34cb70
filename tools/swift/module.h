// The front end's model of a Swift module, and its passes: parse, resolve, lay out, check values.
//
// All of it runs in a job, which owns its memory and which the first error ends.
#pragma once

#include "loader/format/swift/descriptor.h"
#include "tools/support/job.h"
#include "tools/swift/swift.h"

enum {
    MAX_NESTING = 256,        // of syntax, and of values inside values
    MAX_INHERITANCE = 1024,   // a class and its ancestors
    MAX_CONSTRUCTION = 16384, // initial values that construct others in turn
    MAX_NAME_LENGTH = 1024,   // in characters
    MAX_TYPE_SIZE = 1 << 28,
};

enum { WORD = 8 }; // bytes, on either CPU

typedef struct {
    const char *path, *text, *end;
    GPtrArray *types, *globals;
} source_t;

typedef struct {
    const source_t *source;
    const char *at;
} place_t;

// Types and values share one syntax, as in `[Int]()`.
typedef enum {
    SYNTAX_NAME,       // text, a member of base if there is one, with generic arguments in items
    SYNTAX_CASE,       // .text
    SYNTAX_OPTIONAL,   // base?
    SYNTAX_TUPLE,      // (items)
    SYNTAX_FUNCTION,   // (items) -> base, with its effects in text
    SYNTAX_ARRAY,      // [items]
    SYNTAX_DICTIONARY, // [items], keys and values in turn
    SYNTAX_CALL,       // base(items)
    SYNTAX_INTEGER,    // text, as written; so for the rest
    SYNTAX_FLOAT,
    SYNTAX_STRING,
    SYNTAX_BOOL,
    SYNTAX_NIL,
} syntax_kind_t;

typedef struct syntax {
    syntax_kind_t kind;
    unsigned height;
    place_t place;
    const char *text, *label;
    GString *bytes; // a string's contents
    struct syntax *base, *items, *next;
} syntax_t;

typedef enum { PASS_TO_DO, PASS_UNDER_WAY, PASS_DONE } pass_t;
typedef struct type type_t;

typedef struct {
    swift_step_kind_t kind;
    uint32_t offset, count;
    uint64_t bits;
    const char *text;
    type_t *type;
} step_t;

typedef struct {
    pass_t pass;
    unsigned depth;
    bool varies; // it takes a STEP_OBJECT or a STEP_METADATA, so it is no mere copy
} construction_t;

// A stored property, a global, a case, a tuple's element, or an argument of a type.
typedef struct {
    const char *name;
    place_t place;
    type_t *owner, *type;
    const syntax_t *annotation, *value;
    swift_ownership_t ownership;
    bool is_constant, is_final, has_default;
    uint32_t index, offset;
    GArray *steps; // step_t; null if there are none
    construction_t construction;
} field_t;

struct type {
    swift_kind_t kind;
    uint32_t id;
    const char *name;      // its own identifier; null for a tuple or a function
    const char *spelling;  // as a source file has it
    const char *full_name; // with modules, as Swift's demangler prints it
    GPtrArray *fields;
    type_t *result; // of a function
    const char *effects;

    // Declared types.
    place_t place;
    type_t *parent, *superclass;
    const syntax_t *inherits;
    bool is_final;
    GHashTable *fields_by_name, *nested_types;
    pass_t inheritance;
    construction_t construction; // of its own fields
    const char *symbol;          // the start of its symbols

    // The layout of a value.
    pass_t layout;
    uint32_t size, alignment, flags, depth;
    swift_spare_t spare;

    // The layout of a class's instances and metadata.
    uint32_t instance_start, instance_size, class_size, field_vector, init_slot;
};

struct swift_module {
    const char *name;
    swift_cpu_t cpu;
    GPtrArray *sources;
    GPtrArray *types, *globals; // of all the sources
    type_t top;                 // holds the top-level names
    GHashTable *types_by_name;  // standard and structural types, by full name
    uint32_t type_count;
    unsigned depth;              // of the recursion under way
    const char *unconstructible; // the error for the first value that cannot be compiled
    GStringChunk *strings;
};
typedef swift_module_t module_t;

// module.c
GString *new_text(void);
GHashTable *new_table(void); // from strings
char *formatted(const char *format, ...) G_GNUC_PRINTF(1, 2);
// The message after its file, line and column, and then the line with a caret.
const char *located(place_t place, const char *message);
G_NORETURN void refuse(place_t place, const char *format, ...) G_GNUC_PRINTF(2, 3);
void check_nesting(place_t place, unsigned depth);

// declarations.c
void parse_source(module_t *module, source_t *source);
const syntax_t *parse_lone_type(module_t *module, const source_t *source);

// types.c
type_t *new_type(module_t *module, swift_kind_t kind, const char *name);
field_t *add_field(type_t *owner, const char *name, type_t *type);
// `arguments` holds field_t. Null if the standard library has no such type.
type_t *standard_type(module_t *module, const char *name, GPtrArray *arguments, place_t place);
type_t *standard_of(module_t *module, const char *name, type_t *first, type_t *second);
type_t *tuple_type(module_t *module, GPtrArray *elements);
type_t *function_type(module_t *module, GPtrArray *parameters, const char *effects, type_t *result);
field_t *new_argument(const char *label, type_t *type);
bool has_cases(const type_t *type);     // an enum or an optional
type_t *payload_of(const type_t *type); // null if no case has one
bool is_reference(const type_t *type);
// Null if it has no superclass that is declared in Swift.
type_t *swift_superclass(const type_t *type);
const type_t *referent(const field_t *field); // its type, less one optional

// resolve.c
void resolve_module(module_t *module);
type_t *resolve_type(module_t *module, const syntax_t *syntax, type_t *scope);
type_t *infer_type(module_t *module, const syntax_t *value, type_t *scope);
field_t *find_field(const type_t *type, const char *name);
// Whether the callee of a call is an enum's case rather than a type.
bool names_a_case(module_t *module, const syntax_t *syntax, type_t *scope);

// layout.c
void lay_out_module(module_t *module);
void lay_out_value(module_t *module, type_t *type, place_t place);
uint32_t stride_of(const type_t *type);
// Whether it is a class whose objects have Swift's count word.
bool is_counted(const type_t *type);

// values.c, construction.c, literals.c
void check_values(module_t *module);
void check_construction(module_t *module);
construction_t construction_of(module_t *module, type_t *type); // with its inherited fields
bool number_bits(module_t *module, const syntax_t *literal, const type_t *type, uint64_t *bits);
bool is_one_character(const GString *text);

// mangle.c
const char *type_symbol(module_t *module, type_t *type, const char *suffix);
const char *init_symbol(module_t *module, const type_t *type, const char *suffix);
const char *variable_symbol(module_t *module, const field_t *field, const char *suffix);
const char *runtime_name(module_t *module, const type_t *type);

// spelling.c
const char *kind_word(const type_t *type);
const char *ownership_prefix(const field_t *field);
const char *class_declaration(const type_t *type);
const char *c_identifier(const char *name);

static inline field_t *field_at(const type_t *type, unsigned index)
{
    return type->fields->pdata[index];
}

static inline uint64_t round_up(uint64_t size, uint64_t alignment)
{
    return (size + alignment - 1) & ~(alignment - 1);
}
