// The front end's model of a Swift module, and its passes: parse, resolve, lay out, check values.
//
// A module is either compiled or surveyed. Compiling accepts only what objro can turn into code,
// and the first error ends the job. A survey, for `objro layout`, accepts any valid Swift: it skips
// what holds no storage, and an error in a type marks that type alone as unknown (see attempt()).
//
// All of it runs in a job, which owns its memory.
#pragma once

#include "loader/format/swift/descriptor.h"
#include "tools/support/job.h"
#include "tools/swift/swift.h"

enum {
    MAX_NESTING = 256,        // of syntax, and of values inside values
    MAX_INHERITANCE = 1024,   // a class or a protocol, and its ancestors
    MAX_CONSTRUCTION = 16384, // initial values that construct others in turn
    MAX_NAME_LENGTH = 1024,   // in characters
    MAX_PARAMETERS = 256,     // of a generic type
    MAX_TYPE_SIZE = 1 << 28,
    MAX_ALIGNMENT = 16, // Swift's own limit
};

enum { WORD = 8 }; // bytes, on either CPU

typedef swift_module_t module_t;
typedef struct type type_t;

typedef struct {
    module_t *module;
    const char *path, *text, *end;
    GArray *line_starts; // const char *; filled when a line number is first needed
    GPtrArray *types, *globals;
    bool is_query; // a type from the command line, which may name private and conditional types
} source_t;

// The branch of an `#if` that some text lies in.
typedef struct condition {
    const char *test; // interned, so that equal tests are equal pointers
    const struct condition *outer;
    unsigned depth;
} condition_t;

typedef struct {
    const source_t *source;
    const char *at;
    const condition_t *condition; // null outside any `#if`
} place_t;

// Why a survey cannot give a layout.
typedef struct {
    place_t place;
    const char *message;
    bool is_generic; // the layout depends on a generic parameter that can be any type
} problem_t;

// Types and values share one syntax, as in `[Int]()`.
typedef enum {
    SYNTAX_NAME,        // text, a member of base if there is one, with generic arguments in items
    SYNTAX_CASE,        // .text
    SYNTAX_OPTIONAL,    // base?
    SYNTAX_TUPLE,       // (items)
    SYNTAX_FUNCTION,    // (items) -> base, with its effects in text
    SYNTAX_ARRAY,       // [items]
    SYNTAX_DICTIONARY,  // [items], keys and values in turn
    SYNTAX_CALL,        // base(items)
    SYNTAX_ANY,         // any base
    SYNTAX_COMPOSITION, // items, joined by &
    SYNTAX_C_FUNCTION,  // @convention(c) base
    SYNTAX_SKIPPED,     // what a survey did not parse, with its start in text
    SYNTAX_INTEGER,     // text, as written; so for the rest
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

// The kinds of type that only a survey has. They continue swift_kind_t.
enum {
    KIND_POINTER = SWIFT_CLASS + 1,
    KIND_C_FUNCTION,
    KIND_METATYPE,    // of `result`
    KIND_PROTOCOL,    // as the type of a value, its existential
    KIND_EXISTENTIAL, // of the protocols in `fields`
    KIND_ALIAS,       // for `result`
    KIND_EXTENSION,   // with its member types in `fields`
    KIND_UNKNOWN,     // a generic parameter, a type of another module, or one that did not resolve
    KIND_COUNT,
};

typedef enum { PASS_TO_DO, PASS_UNDER_WAY, PASS_DONE } pass_t;
typedef enum { ACCESS_MODULE, ACCESS_FILE, ACCESS_PRIVATE } access_t;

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
    const syntax_t *attributes; // a list of those that the language does not define
    const problem_t *obstacle;  // what the parser saw that rules out a layout
    swift_ownership_t ownership;
    bool is_constant, is_final, has_default, is_lazy, is_indirect;
    uint32_t index, offset;
    GArray *steps; // step_t; null if there are none
    construction_t construction;
} field_t;

struct type {
    unsigned kind; // a swift_kind_t, or one of the KIND_ values above
    uint32_t id;
    const char *name;      // its own identifier; null for a tuple or a function
    const char *spelling;  // as a source file has it
    const char *full_name; // with modules, as Swift's demangler prints it; only when compiling
    GPtrArray *fields;
    type_t *result; // of a function
    const char *effects;
    bool has_metatype; // it is a metatype, or a tuple or an optional that holds one
    bool is_explicit;  // an existential that was written with `any`
    bool is_foreign;   // a KIND_UNKNOWN whose name the module does not declare

    // Declared types.
    place_t place;
    type_t *parent, *superclass;
    const syntax_t *inherits; // a list
    const syntax_t *target;   // what an alias stands for, or what an extension extends
    GHashTable *fields_by_name;
    GHashTable *nested_types; // for each name, a list of its declarations
    bool is_final;
    pass_t inheritance, resolution;
    const problem_t *inheritance_problem; // why it is not known whether it has a superclass
    construction_t construction;          // of its own fields
    const char *symbol;                   // the start of its symbols

    // Generic types, and types nested in them, have one type_t for each set of arguments. The
    // declaration is one of those: the one whose arguments are its own parameters.
    type_t *declaration;  // null unless it is declared
    GPtrArray *arguments; // field_t; null if it has no parameters of its own

    // What a survey notes about a declaration.
    access_t access;
    unsigned nesting;      // how many declarations it lies in
    GPtrArray *extensions; // type_t
    GPtrArray *attributes; // lists like a field's: its own, and those of its skipped members
    GPtrArray *supertypes, *ancestors; // see ancestors_of()
    const problem_t *obstacle;         // as in a field
    const syntax_t *layout_attributes; // a list; see attributes.c
    bool is_in_extension, is_constrained, is_objc, is_marker, is_wrapper, has_failable_init;

    // The layout of a value.
    pass_t layout;
    uint32_t size, alignment, flags, depth;
    uint32_t payload_size, tag_bits; // of an enum: the bytes before its tag, and the tag's width
    swift_spare_t spare;
    uint8_t *spare_bits;    // see enums.c
    uint32_t witness_count; // of an existential
    bool is_class_bound;    // a value starts with a reference to an object
    bool is_boxed;          // it is `any Error`
    bool is_address_only;   // it holds a weak reference or an existential's buffer
    const problem_t *problem;

    // The layout of a class's instances and metadata.
    uint32_t header_size, instance_start, instance_size, class_size, field_vector, init_slot;
    const problem_t *instance_problem;

    const field_t *culprit; // the field that one of the two problems comes from, if any
};

struct swift_module {
    const char *name;
    swift_cpu_t cpu;
    bool is_survey, has_objc_interop;
    GPtrArray *sources;
    GPtrArray *types, *globals; // of all the sources
    type_t top;                 // holds the top-level names
    GHashTable *interned_types; // see types.c
    uint32_t type_count;
    unsigned depth;              // of the recursion under way
    const char *unconstructible; // the error for the first value that cannot be compiled
    GStringChunk *strings;

    // For a survey.
    struct attempt *attempt; // the innermost one under way
    type_t standard;         // holds the names of standard.c, and foreign types' extensions
    const source_t *standard_source;
    GPtrArray *declarations;      // `types`, and also protocols and aliases
    GPtrArray *extensions;        // type_t
    GHashTable *protocol_members; // the names of the types that protocols declare
    GHashTable *value_names;      // the names of functions, and of properties with no storage
    int64_t type_budget;          // see charge_for_type()
};

// module.c
GString *new_text(void);
GHashTable *new_table(void); // from strings
char *formatted(const char *format, ...) G_GNUC_PRINTF(1, 2);
unsigned line_of(place_t place);
// The message after its file, line and column, and then the line with a caret.
const char *located(place_t place, const char *message);
problem_t *new_problem(place_t place, const char *format, ...) G_GNUC_PRINTF(2, 3);
// These end the innermost attempt, or the job if there is none.
G_NORETURN void give_up(const problem_t *problem);
G_NORETURN void refuse(place_t place, const char *format, ...) G_GNUC_PRINTF(2, 3);
void check_nesting(place_t place, unsigned depth);
// Runs `work`. In a survey, returns the problem that ended it, or null. When compiling, a problem
// ends the job instead.
const problem_t *attempt(module_t *module, void (*work)(module_t *, void *), void *argument);

// parse/declarations.c
void parse_source(module_t *module, source_t *source);
const syntax_t *parse_lone_type(const source_t *source);

// standard.c: the standard library's types that a survey knows, as Swift source.
extern const char standard_declarations[];
#define FOREIGN_PROTOCOL "_ForeignProtocol"

// types.c
type_t *new_type(module_t *module, unsigned kind, const char *name);
type_t *unknown_type(module_t *module, const char *spelling, const problem_t *problem);
field_t *add_field(type_t *owner, const char *name, type_t *type);
field_t *new_argument(const char *label, type_t *type);
// How many generic arguments a built-in type takes; -1 if there is none of that name.
int builtin_arity(const char *name);
// In these, a list holds field_t.
type_t *builtin_type(module_t *module, const char *name, GPtrArray *arguments);
type_t *builtin_of(module_t *module, const char *name, type_t *first, type_t *second);
type_t *tuple_type(module_t *module, GPtrArray *elements);
type_t *function_type(module_t *module, GPtrArray *parameters, const char *effects, type_t *result);
type_t *c_function_type(module_t *module, type_t *function);
type_t *existential_type(module_t *module, GPtrArray *members, bool is_explicit);
type_t *explicit_existential(module_t *module, type_t *type); // `any` and the type
type_t *metatype_of(module_t *module, type_t *instance, uint32_t size);
// `arguments` is null for a declaration that has no parameters of its own.
type_t *instance_of(module_t *module, type_t *declaration, type_t *parent, GPtrArray *arguments);
bool has_cases(const type_t *type);     // an enum or an optional
type_t *payload_of(const type_t *type); // that of the first case; null if it has none
bool is_reference(const type_t *type);
bool is_existential(const type_t *type);
bool is_parameter(const type_t *type); // a generic one, which `parent` declares
// Null if it has no superclass that is declared in Swift.
type_t *swift_superclass(const type_t *type);
type_t *referent(const field_t *field); // its type, less one optional

// extensions.c
void declare_type(type_t *scope, type_t *type);
// Moves the members of each extension to the type that it extends, and spells every declaration.
void bind_extensions(module_t *module);

// lookup.c. These refuse a name if it is not certain which type it means.
typedef struct {
    type_t *declaration; // null if no declaration has the name
    type_t *parent;      // the type that holds it, with that type's arguments
    type_t *argument;    // if instead it names a generic parameter, what that stands for
} found_t;
found_t find_member(module_t *module, type_t *type, const syntax_t *name);
found_t find_in_scope(module_t *module, type_t *scope, const syntax_t *name); // not standard ones
const GPtrArray *declarations_named(const type_t *holder, const char *name);
// The one of these namesakes that certainly exists wherever `place` does, or else null.
type_t *certain_declaration(const GPtrArray *namesakes, place_t place);
type_t *superclass_of(module_t *module, type_t *type);
type_t *root_class_of(module_t *module, type_t *type); // refuses if an ancestor is unknown
// Every class and protocol that a declaration inherits from, directly or not.
const GPtrArray *ancestors_of(module_t *module, type_t *declaration);
field_t *find_field(const type_t *type, const char *name);

// resolve.c
// In a survey this never fails: a type that cannot be resolved is a KIND_UNKNOWN.
type_t *resolve_type(module_t *module, const syntax_t *syntax, type_t *scope);
// The same for a declaration's inheritance clause, which sees its parameters but not its members.
type_t *resolve_inherited(module_t *module, const syntax_t *syntax, type_t *type);
typedef type_t *typer_t(module_t *module, const syntax_t *syntax, type_t *scope);
GPtrArray *type_items(module_t *module, const syntax_t *list, type_t *scope, typer_t *typer);
// Runs `typer`. In a survey, turns its refusal into a KIND_UNKNOWN.
type_t *type_or_unknown(module_t *module, const syntax_t *syntax, type_t *scope, typer_t *typer);
// If the syntax is this module's name or `Swift`, returns the holder of that module's names.
type_t *named_module(module_t *module, const syntax_t *syntax, type_t *scope);
// Stands for a generic argument that the source leaves to the compiler.
type_t *inferred_argument(module_t *module, place_t place);

// infer.c
type_t *infer_type(module_t *module, const syntax_t *value, type_t *scope);
// Whether the callee of a call is an enum's case rather than a type.
bool names_a_case(module_t *module, const syntax_t *syntax, type_t *scope);

// fields.c
// Refuses a type whose stored properties cannot be known. A survey does this on demand.
void resolve_fields(module_t *module, type_t *type);
void resolve_module(module_t *module);

// layout.c
void lay_out_module(module_t *module);
void lay_out_value(module_t *module, type_t *type, place_t place);
// The same, but returns what would be refused, or null.
const problem_t *value_problem(module_t *module, type_t *type, place_t place);
// Lays out a value, and a class's instances too. Returns why it could not, or null.
const problem_t *lay_out_type(module_t *module, type_t *type, place_t place);
// Makes a struct or an enum as aligned, as deep and as hard to move as something that it holds.
void include_member(type_t *type, const type_t *member);
uint32_t stride_of(const type_t *type);
void check_size(const type_t *type, uint64_t size, place_t place); // against MAX_TYPE_SIZE
// Whether it is a class whose objects have Swift's count word.
bool is_counted(const type_t *type);
// The extra inhabitants of a pointer to an object or to metadata.
swift_spare_t pointer_spare(const module_t *module, uint32_t offset);

// attributes.c
bool has_raw_layout(const type_t *type);
void apply_layout_attributes(module_t *module, type_t *type); // once its fields are laid out

// enums.c
void lay_out_enum(module_t *module, type_t *type, place_t place);

// existentials.c
void lay_out_existential(module_t *module, type_t *type, place_t place);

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
const char *term_spelling(const syntax_t *term);
const char *ownership_prefix(const field_t *field);
const char *class_declaration(const type_t *type);
const char *c_identifier(const char *name);

static inline field_t *field_at(const type_t *type, unsigned index)
{
    return type->fields->pdata[index];
}

// A member of no size takes no padding, whatever its alignment.
static inline uint32_t alignment_as_member(const type_t *type)
{
    return type->size ? type->alignment : 1;
}

static inline uint64_t round_up(uint64_t size, uint64_t alignment)
{
    return (size + alignment - 1) & ~(alignment - 1);
}
