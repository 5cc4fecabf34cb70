// Prints a demangled symbol the way Swift's own tools do.
#include "loader/format/swift/demangle.h"
#include "loader/format/swift/tree.h"

#include <stdlib.h>
#include <string.h>

// Substitutions share nodes, so a small tree can stand for any amount of text. It is printed
// twice: first only to measure it.
typedef struct {
    char *text;
    size_t length;
    unsigned depth;
    bool overflowed;
} printer_t;

static void print(printer_t *printer, const node_t *node);

static void put(printer_t *printer, word_t word)
{
    if (printer->text && word.length)
        memcpy(printer->text + printer->length, word.text, word.length);
    printer->length += word.length;
    printer->overflowed |= printer->length > DEMANGLE_MAX_BYTES;
}

static void print_between(printer_t *printer, const char *before, const node_t *node,
                          const char *after)
{
    put(printer, TEXT(before));
    print(printer, node);
    put(printer, TEXT(after));
}

static void print_list(printer_t *printer, const node_t *item, const char *open,
                       const char *separator, const char *close)
{
    put(printer, TEXT(open));
    for (; item && !printer->overflowed; item = item->items)
        print_between(printer, "", item, item->items ? separator : "");
    put(printer, TEXT(close));
}

// Prints a type that a suffix follows.
static void print_operand(printer_t *printer, const node_t *type)
{
    bool compound = type->kind == NODE_FUNCTION || type->kind == NODE_QUALIFIED ||
                    (type->kind == NODE_ANY && type->items && type->items->items);
    print_between(printer, compound ? "(" : "", type, compound ? ")" : "");
}

static bool is_named(const node_t *node, const char *name)
{
    return node->kind == NODE_NAME && node->text.length == strlen(name) &&
           memcmp(node->text.text, name, node->text.length) == 0;
}

static bool is_standard(const node_t *bound, const char *name, size_t argument_count)
{
    for (const node_t *item = bound->items; item; item = item->items)
        if (!argument_count--) return false;
    return !argument_count && is_named(bound->left->left, "Swift") &&
           is_named(bound->left->right, name);
}

static void print_bound(printer_t *printer, const node_t *node)
{
    if (is_standard(node, "Optional", 1)) {
        print_operand(printer, node->items->left);
        put(printer, TEXT("?"));
    } else if (is_standard(node, "Array", 1) || is_standard(node, "Dictionary", 2)) {
        print_list(printer, node->items, "[", " : ", "]");
    } else {
        print(printer, node->left);
        print_list(printer, node->items, "<", ", ", ">");
    }
}

static void print_node(printer_t *printer, const node_t *node)
{
    switch (node->kind) {
    case NODE_PRIVATE_NAME:
        print_between(printer, "(", node->left, " in ");
        print_between(printer, "", node->right, ")");
        break;
    case NODE_EXTENSION:
        print_between(printer, "(extension in ", node->right, "):");
        print(printer, node->left);
        break;
    case NODE_NOMINAL:
    case NODE_CLASS:
    case NODE_PROTOCOL:
    case NODE_MEMBER:
    case NODE_CALLABLE:
        print(printer, node->left);
        print_between(printer, ".", node->right, "");
        put(printer, node->text);
        print_between(printer, node->items && node->kind == NODE_MEMBER ? " : " : "", node->items,
                      "");
        break;
    case NODE_CONFORMANCE:
        print_between(printer, "", node->left, " : ");
        print_between(printer, "", node->right, " in ");
        print(printer, node->items);
        break;
    case NODE_BOUND:
        print_bound(printer, node);
        break;
    case NODE_TUPLE:
        print_list(printer, node->items, "(", ", ", ")");
        break;
    case NODE_FUNCTION:
        print_list(printer, node->items, "(", ", ", ")");
        print_between(printer, "", node->right, " -> ");
        print(printer, node->left);
        break;
    case NODE_ANY:
        print_list(printer, node->items, node->items ? "" : "Any", " & ", "");
        break;
    case NODE_METATYPE:
        print_operand(printer, node->left);
        put(printer, node->text);
        break;
    case NODE_ITEM:
        print_between(printer, "", node->right, node->right ? ": " : "");
        print(printer, node->left);
        put(printer, node->text);
        break;
    default:
        put(printer, node->text);
        print(printer, node->left);
        print(printer, node->right);
    }
}

static void print(printer_t *printer, const node_t *node)
{
    if (!node || printer->overflowed) return;
    printer->overflowed = ++printer->depth > DEMANGLE_MAX_DEPTH;
    print_node(printer, node);
    printer->depth--;
}

char *symbol_print(const node_t *root)
{
    printer_t measure = {0};
    print(&measure, root);
    printer_t printer = {.text = measure.overflowed ? NULL : calloc(measure.length + 1, 1)};
    if (printer.text) print(&printer, root);
    return printer.text;
}
