// The grammar of `$s` symbols. They are postfix: each operator takes its operands from a stack.
#include "loader/format/swift/demangle.h"

#include "loader/format/swift/runtime_name.h"
#include "loader/format/swift/tree.h"

#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

typedef struct {
    const char *code, *text;
} spelling_t;

static const spelling_t type_records[] = {
    {"N", "type metadata for "},
    {"Ma", "type metadata accessor for "},
    {"Mf", "full type metadata for "},
    {"MF", "reflection metadata field descriptor "},
    {"ML", "lazy cache variable for type metadata for "},
    {"Mm", "metaclass for "},
    {"Mn", "nominal type descriptor for "},
    {"Mo", "class metadata base offset for "},
    {"Mp", "protocol descriptor for "},
    {"Mu", "method lookup function for "},
    {"WV", "value witness table for "},
    {"D", ""},
};

static const spelling_t member_records[] = {
    {"MV", "property descriptor for "},
    {"Tj", "dispatch thunk of "},
    {"To", "@objc "},
    {"Tq", "method descriptor for "},
    {"Tu", "async function pointer to "},
    {"WC", "enum case for "},
    {"Wvd", "direct field offset for "},
    {"Wvi", "indirect field offset for "},
    {"Z", "static "},
    {"fi", "variable initialization expression of "},
};

static const spelling_t accessors[] = {
    {"p", ""},
    {"g", ".getter"},
    {"s", ".setter"},
    {"M", ".modify"},
    {"r", ".read"},
    {"w", ".willset"},
    {"W", ".didset"},
    {"i", ".init"},
    {"au", ".unsafeMutableAddressor"},
    {"lu", ".unsafeAddressor"},
};

static const spelling_t qualifiers[] = {
    {"z", "inout "}, {"n", "__owned "},  {"h", "__shared "},
    {"Xw", "weak "}, {"Xo", "unowned "}, {"Xu", "unowned(unsafe) "},
};

static const spelling_t conventions[] = {
    {"c", ""}, {"XE", ""}, {"XC", "@convention(c) "}, {"XB", "@convention(block) "}};

static const spelling_t effects[] = {{"Ya", " async"}, {"K", " throws"}};

static const spelling_t destructors[] = {
    {"fd", "deinit"}, {"fE", "__ivar_destroyer"}, {"fe", "__ivar_initializer"}};

static const spelling_t fixities[] = {{"oi", " infix"}, {"op", " prefix"}, {"oP", " postfix"}};

static const spelling_t conformances[] = {{"Mc", "protocol conformance descriptor for "},
                                          {"WP", "protocol witness table for "}};

static const spelling_t builtins[] = {{"Bb", "BridgeObject"},
                                      {"Be", "Executor"},
                                      {"Bo", "NativeObject"},
                                      {"Bp", "RawPointer"},
                                      {"Bw", "Word"}};

static const char *spelled(symbol_parser_t *parser, const spelling_t *table, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (symbol_accept(parser, table[i].code)) return table[i].text;
    return NULL;
}
#define SPELLED(table) spelled(parser, table, COUNT(table))

static void append(symbol_parser_t *parser, typeof(parser->stack) *list, const node_t *node)
{
    if (list->count == list->room) {
        list->room = list->room * 2 + 16;
        const node_t **nodes = symbol_allocate(parser, list->room * sizeof *nodes);
        if (list->count) memcpy(nodes, list->nodes, list->count * sizeof *nodes);
        list->nodes = nodes;
    }
    list->nodes[list->count++] = node;
}

static const node_t *remember(symbol_parser_t *parser, const node_t *node)
{
    append(parser, &parser->substitutions, node);
    return node;
}

// Pops a node whose kind is in a range, if one is on top.
static const node_t *try_pop(symbol_parser_t *parser, node_kind_t first, node_kind_t last)
{
    if (!parser->stack.count) return NULL;
    const node_t *top = parser->stack.nodes[parser->stack.count - 1];
    if (top->kind < first || top->kind > last) return NULL;
    parser->stack.count--;
    return top;
}

static const node_t *pop(symbol_parser_t *parser, node_kind_t first, node_kind_t last)
{
    const node_t *node = try_pop(parser, first, last);
    if (!node) symbol_refuse(parser);
    return node;
}

static const node_t *pop_if(symbol_parser_t *parser, node_kind_t kind)
{
    return try_pop(parser, kind, kind);
}

static const node_t *pop_type(symbol_parser_t *parser)
{
    return pop(parser, NODE_NOMINAL, NODE_METATYPE);
}

static const node_t *pop_name(symbol_parser_t *parser)
{
    return pop(parser, NODE_NAME, NODE_PRIVATE_NAME);
}

static const node_t *pop_context(symbol_parser_t *parser)
{
    const node_t *context = pop_if(parser, NODE_NAME) ?: pop_if(parser, NODE_EXTENSION);
    return context ?: pop(parser, NODE_NOMINAL, NODE_PROTOCOL);
}

static const node_t *pop_nominal(symbol_parser_t *parser, node_kind_t kind)
{
    const node_t *name = pop_name(parser);
    return NODE(kind, .left = pop_context(parser), .right = name);
}

// One that has a shorthand, or that has been named before, is whole already.
static const node_t *pop_protocol(symbol_parser_t *parser)
{
    return try_pop(parser, NODE_NOMINAL, NODE_PROTOCOL) ?: pop_nominal(parser, NODE_PROTOCOL);
}

// Pushes all but the last of `count` copies, which it returns.
static const node_t *repeat(symbol_parser_t *parser, const node_t *node, size_t count)
{
    if (count > MANGLING_MAX_REPEAT) symbol_refuse(parser);
    for (; count > 1; count--)
        append(parser, &parser->stack, node);
    return node;
}

static bool at_digit(const symbol_parser_t *parser)
{
    return parser->at < parser->end && is_digit(*parser->at);
}

static const node_t *substitution(symbol_parser_t *parser)
{
    for (;;) {
        bool numbered = at_digit(parser);
        size_t number = numbered ? symbol_number(parser) : 0;
        char letter = symbol_next(parser);
        size_t index = letter == '_'      ? MANGLING_LETTERS + numbered + number
                       : is_upper(letter) ? (size_t)(letter - 'A')
                       : is_lower(letter) ? (size_t)(letter - 'a')
                                          : SIZE_MAX;
        if (index >= parser->substitutions.count) symbol_refuse(parser);
        const node_t *node = parser->substitutions.nodes[index];
        if (letter != '_') repeat(parser, node, number);
        if (!is_lower(letter)) return node;
        append(parser, &parser->stack, node);
    }
}

static const node_t *standard_type(symbol_parser_t *parser, const char *name)
{
    if (!name) symbol_refuse(parser);
    return NODE(NODE_NOMINAL, .left = symbol_name(parser, "Swift"),
                .right = symbol_name(parser, name));
}

static const node_t *shorthand(symbol_parser_t *parser)
{
    if (symbol_accept(parser, "o")) return symbol_name(parser, "__C");
    if (symbol_accept(parser, "g"))
        return remember(parser, NODE(NODE_BOUND, .left = standard_type(parser, "Optional"),
                                     .items = NODE(NODE_ITEM, .left = pop_type(parser))));
    size_t count = at_digit(parser) ? symbol_number(parser) : 1;
    return repeat(parser, standard_type(parser, mangling_standard_type(symbol_next(parser))),
                  count);
}

static const node_t *bound_generic(symbol_parser_t *parser)
{
    const node_t *items = NULL;
    do
        items = NODE(NODE_ITEM, .left = pop_type(parser), .items = items);
    while (!pop_if(parser, NODE_EMPTY));
    const node_t *generic = pop(parser, NODE_NOMINAL, NODE_CLASS);
    return remember(parser, NODE(NODE_BOUND, .left = generic, .items = items));
}

static const node_t *tuple_item(symbol_parser_t *parser, const node_t *next)
{
    const char *suffix = pop_if(parser, NODE_VARIADIC) ? "..." : "";
    const node_t *label = pop_if(parser, NODE_NAME);
    return NODE(NODE_ITEM, TEXT(suffix), pop_type(parser), label, next);
}

static const node_t *protocol_item(symbol_parser_t *parser, const node_t *next)
{
    return NODE(NODE_ITEM, .left = pop_protocol(parser), .items = next);
}

static const node_t *pop_list(symbol_parser_t *parser,
                              const node_t *(*item)(symbol_parser_t *, const node_t *next))
{
    const node_t *items = NULL;
    for (bool done = pop_if(parser, NODE_EMPTY); !done; items = item(parser, items))
        done = pop_if(parser, NODE_FIRST);
    return items;
}

static const node_t *pop_type_or_void(symbol_parser_t *parser)
{
    return pop_if(parser, NODE_EMPTY) ? NODE(NODE_TUPLE) : pop_type(parser);
}

static const node_t *function_type(symbol_parser_t *parser)
{
    const node_t *effect_list = NULL;
    for (const node_t *effect; (effect = pop_if(parser, NODE_EFFECT));)
        effect_list = NODE(NODE_EFFECT, effect->text, .right = effect_list);
    const node_t *from = pop_type_or_void(parser);
    return NODE(NODE_FUNCTION, .left = pop_type_or_void(parser), .right = effect_list,
                .items = from->kind == NODE_TUPLE ? from->items : NODE(NODE_ITEM, .left = from));
}

// A declaration's argument labels precede its type. Returns the type with them put in.
static const node_t *with_labels(symbol_parser_t *parser, const node_t *type)
{
    if (pop_if(parser, NODE_EMPTY) || type->kind != NODE_FUNCTION) return type;
    size_t count = 0;
    for (const node_t *item = type->items; item; item = item->items)
        count++;
    if (count > parser->stack.count) symbol_refuse(parser);
    const node_t **labels = parser->stack.nodes + (parser->stack.count -= count);

    node_t *labelled = symbol_node(parser, *type), *last = labelled;
    for (const node_t *item = type->items; item; item = item->items, labels++) {
        if ((*labels)->kind != NODE_NAME && (*labels)->kind != NODE_FIRST) symbol_refuse(parser);
        node_t *copy = symbol_node(parser, *item);
        copy->right = (*labels)->kind == NODE_NAME ? *labels : symbol_name(parser, "_");
        last->items = copy;
        last = copy;
    }
    return labelled;
}

// A member with this name, or with none given, the one on the stack.
static node_t *member(symbol_parser_t *parser, node_kind_t kind, const node_t *type,
                      const char *fixed_name)
{
    if (kind == NODE_CALLABLE && type->kind != NODE_FUNCTION) symbol_refuse(parser);
    if (type) type = with_labels(parser, type);
    const node_t *name = fixed_name ? symbol_name(parser, fixed_name) : pop_name(parser);
    return NODE(kind, .left = pop_context(parser), .right = name, .items = type);
}

static const node_t *storage(symbol_parser_t *parser, const char *fixed_name)
{
    node_t *node = member(parser, NODE_MEMBER, pop_type(parser), fixed_name);
    const char *accessor = SPELLED(accessors);
    if (!accessor) symbol_refuse(parser);
    node->text = TEXT(accessor);
    // A subscript itself, unlike its accessors, prints as a function does.
    if (fixed_name && !*accessor && node->items->kind == NODE_FUNCTION) node->kind = NODE_CALLABLE;
    return node;
}

static const node_t *renamed_in_class(symbol_parser_t *parser, node_t *node, const char *name)
{
    if (node->left->kind == NODE_CLASS) node->right = symbol_name(parser, name);
    return node;
}

static const node_t *conformance(symbol_parser_t *parser)
{
    const node_t *module = pop(parser, NODE_NAME, NODE_NAME), *protocol = pop_protocol(parser);
    return NODE(NODE_CONFORMANCE, .left = pop_type(parser), .right = protocol, .items = module);
}

static const node_t *declaration(symbol_parser_t *parser)
{
    const char *text;
    if (symbol_accept(parser, "v")) return storage(parser, NULL);
    if (symbol_accept(parser, "i")) return storage(parser, "subscript");
    if (symbol_accept(parser, "F"))
        return member(parser, NODE_CALLABLE, function_type(parser), NULL);
    if (symbol_accept(parser, "fc")) return member(parser, NODE_CALLABLE, pop_type(parser), "init");
    if (symbol_accept(parser, "fC"))
        return renamed_in_class(parser, member(parser, NODE_CALLABLE, pop_type(parser), "init"),
                                "__allocating_init");
    if (symbol_accept(parser, "fD"))
        return renamed_in_class(parser, member(parser, NODE_MEMBER, NULL, "deinit"),
                                "__deallocating_deinit");
    if ((text = SPELLED(destructors))) return member(parser, NODE_MEMBER, NULL, text);
    if ((text = SPELLED(type_records))) return NODE(NODE_DESCRIBED, TEXT(text), pop_type(parser));
    if ((text = SPELLED(conformances)))
        return NODE(NODE_DESCRIBED, TEXT(text), conformance(parser));
    if ((text = SPELLED(member_records)))
        return NODE(NODE_DESCRIBED, TEXT(text), pop(parser, NODE_MEMBER, NODE_DESCRIBED));
    symbol_refuse(parser);
}

// The operators that are not one letter, or that only select a spelling.
static const node_t *spelled_operator(symbol_parser_t *parser)
{
    const char *text;
    if ((text = SPELLED(qualifiers))) return NODE(NODE_QUALIFIED, TEXT(text), pop_type(parser));
    if ((text = SPELLED(fixities)))
        return symbol_operator(parser, pop(parser, NODE_NAME, NODE_NAME)->text, text);
    if ((text = SPELLED(builtins)))
        return NODE(NODE_NOMINAL, .left = symbol_name(parser, "Builtin"),
                    .right = symbol_name(parser, text));
    if ((text = SPELLED(effects))) return NODE(NODE_EFFECT, .text = TEXT(text));
    if ((text = SPELLED(conventions))) {
        const node_t *function = function_type(parser);
        return *text ? NODE(NODE_QUALIFIED, TEXT(text), function) : function;
    }
    if (symbol_accept(parser, "Xp")) return NODE(NODE_METATYPE, TEXT(".Type"), pop_type(parser));
    if (symbol_accept(parser, "Xl")) {
        pop(parser, NODE_EMPTY, NODE_EMPTY);
        return NODE(NODE_ANY, .items = NODE(NODE_ITEM, .left = standard_type(parser, "AnyObject")));
    }
    if (symbol_accept(parser, "LL")) {
        const node_t *file = pop(parser, NODE_NAME, NODE_NAME);
        return NODE(NODE_PRIVATE_NAME, .left = pop(parser, NODE_NAME, NODE_NAME), .right = file);
    }
    return declaration(parser);
}

static const node_t *next_operator(symbol_parser_t *parser)
{
    if (at_digit(parser)) return remember(parser, symbol_identifier(parser));
    const node_t *operand;
    switch (symbol_next(parser)) {
    case 'A':
        return substitution(parser);
    case 'S':
        return shorthand(parser);
    case 's':
        return symbol_name(parser, "Swift");
    case 'C':
        return remember(parser, pop_nominal(parser, NODE_CLASS));
    case 'P':
        return remember(parser, pop_nominal(parser, NODE_PROTOCOL));
    case 'V':
    case 'O':
    case 'a':
        return remember(parser, pop_nominal(parser, NODE_NOMINAL));
    case 'E':
        operand = pop(parser, NODE_NAME, NODE_NAME);
        return NODE(NODE_EXTENSION, .left = pop(parser, NODE_NOMINAL, NODE_PROTOCOL),
                    .right = operand);
    case 'G':
        return bound_generic(parser);
    case 't':
        return NODE(NODE_TUPLE, .items = pop_list(parser, tuple_item));
    case 'p':
        return NODE(NODE_ANY, .items = pop_list(parser, protocol_item));
    case 'm':
        operand = pop_type(parser);
        return NODE(NODE_METATYPE, TEXT(operand->kind == NODE_ANY ? ".Protocol" : ".Type"),
                    operand);
    case '_':
        return NODE(NODE_FIRST);
    case 'y':
        return NODE(NODE_EMPTY);
    case 'd':
        return NODE(NODE_VARIADIC);
    default:
        parser->at--;
        return spelled_operator(parser);
    }
}

// Leaves `parser` to the caller, since a local's value does not survive the jump.
static __attribute__((noinline)) const node_t *parse(symbol_parser_t *parser)
{
    if (setjmp(parser->refused)) return NULL;
    symbol_accept(parser, "_"); // as Mach-O writes it
    if (!symbol_accept(parser, "$s") && !symbol_accept(parser, "$S")) return NULL;
    while (parser->at < parser->end)
        append(parser, &parser->stack, next_operator(parser));
    return parser->stack.count == 1 ? pop(parser, NODE_NOMINAL, NODE_DESCRIBED) : NULL;
}

static char *demangle_runtime_name(const char *symbol, size_t length)
{
    size_t size = runtime_name_demangle(symbol, length, NULL);
    char *text = size && size <= DEMANGLE_MAX_BYTES ? calloc(size + 1, 1) : NULL;
    if (text) runtime_name_demangle(symbol, length, text);
    return text;
}

char *demangle_symbol(const char *symbol, size_t length)
{
    if (length > DEMANGLE_MAX_BYTES) return NULL;
    if (length > 1 && symbol[0] == '_' && symbol[1] == 'T')
        return demangle_runtime_name(symbol, length);
    symbol_parser_t parser = {.at = symbol, .end = symbol + length};
    const node_t *root = parse(&parser);
    char *text = root ? symbol_print(root) : NULL;
    symbol_release(&parser);
    return text;
}
