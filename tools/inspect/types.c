// The type decoder. A C declaration reads from the name outwards, so each pointer, array or block
// wraps the declarator, until a base type goes in front of it.
#include "tools/inspect/types.h"

#include "loader/format/attributes.h"
#include "loader/format/encoding.h"
#include "tools/inspect/text.h"

typedef struct {
    scope_t *scope;
    GString *out;
    GString *declarator;
    const char *at, *end;
    int depth;
    bool is_pointed_to;
} decoder_t;

static void decode_type(scope_t *scope, GString *out, const char *type, const char *end,
                        const char *declarator, int depth);

scope_t scope_new(void)
{
    return (scope_t){g_string_new(NULL),
                     g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                     g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

void scope_free(scope_t *scope)
{
    g_string_free(scope->preamble, true);
    g_hash_table_unref(scope->declared);
    g_hash_table_unref(scope->anonymous);
}

bool scope_claim(scope_t *scope, const char *keyword, const char *name, gssize length)
{
    GString *key = g_string_append_c(g_string_new(keyword), ' ');
    append_identifier(key, name, length);
    return g_hash_table_add(scope->declared, g_string_free(key, false));
}

void append_reference(scope_t *scope, GString *out, const char *keyword, const char *name,
                      gssize length)
{
    if (scope_claim(scope, keyword, name, length)) {
        append_styled(scope->preamble, STYLE_KEYWORD, keyword);
        append_identifier(g_string_append_c(scope->preamble, ' '), name, length);
        g_string_append(scope->preamble, ";\n");
    }
    append_identifier(out, name, length);
}

static void append_unknown(scope_t *scope, GString *out)
{
    if (scope_claim(scope, "typedef", "unknown_t", -1))
        g_string_append(scope->preamble,
                        "typedef char unknown_t; // clang records nothing of vectors and a few "
                        "other types\n");
    g_string_append(out, "unknown_t");
}

static const char *find_or_end(const char *at, const char *end, char wanted)
{
    return at < end ? memchr(at, wanted, end - at) ?: end : end;
}

// In a struct whose fields have names, `@"x"` can mean two things: an object of class x or, if
// another type follows, an `id` and then the name of the next field.
static const char *field_end(const char *type, bool is_named)
{
    const char *end = encoding_skip_type(type);
    if (is_named && end > type && end[-1] == '"' && !strchr("\"})", *end))
        return find_or_end(type, end, '"');
    return end;
}

static void append_fields(decoder_t *decoder, GString *out, const char *at)
{
    g_autoptr(GString) name = g_string_new(NULL);
    // A C++ struct lists its bases' fields with its own, so a name can come twice. It can also have
    // a field named `restrict`, which is a keyword in C. Such names get a number.
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_add(taken, g_strdup("restrict"));
    for (unsigned index = 0; at < decoder->end - 1; index++) {
        bool is_named = *at == '"';
        g_string_printf(name, "field%u", index);
        if (is_named) {
            const char *close = find_or_end(at + 1, decoder->end - 1, '"');
            if (close > at + 1)
                append_identifier(g_string_truncate(name, 0), at + 1, close - at - 1);
            at = close + 1;
        }
        if (!g_hash_table_add(taken, g_strdup(name->str)))
            g_string_append_printf(name, "_%u", index);
        const char *end = field_end(at, is_named);
        if (end == at && !is_named) break;
        g_string_append(out, "    ");
        decode_type(decoder->scope, out, at, MIN(end, decoder->end), name->str, decoder->depth + 1);
        g_string_append(out, ";\n");
        at = end;
    }
}

// The tag of a struct or union. Those without one are numbered: anonymous1, anonymous2.
static char *tag_of(decoder_t *decoder, const char *tag_end)
{
    const char *tag = decoder->at + 1;
    if (tag_end > tag && *tag != '?') return g_strndup(tag, tag_end - tag);
    GHashTable *numbers = decoder->scope->anonymous;
    char *key = g_strndup(decoder->at, decoder->end - decoder->at);
    gsize number = GPOINTER_TO_SIZE(g_hash_table_lookup(numbers, key));
    if (!number) number = g_hash_table_size(numbers) + 1;
    g_hash_table_insert(numbers, key, GSIZE_TO_POINTER(number));
    return g_strdup_printf("anonymous%zu", number);
}

static void append_aggregate(decoder_t *decoder)
{
    scope_t *scope = decoder->scope;
    const char *keyword = *decoder->at == '{' ? "struct" : "union";
    const char *tag_end = MIN(encoding_skip_tag(decoder->at), decoder->end);
    g_autofree char *tag = tag_of(decoder, tag_end);
    bool has_fields = decoder->end - tag_end > 2;

    // The runtime's headers define its own structs.
    if ((has_fields || !decoder->is_pointed_to) && !g_str_has_prefix(tag, "objc_") &&
        scope_claim(scope, "definition", tag, -1)) {
        scope_claim(scope, keyword, tag, -1);
        g_autoptr(GString) definition = g_string_new(NULL);
        append_styled(definition, STYLE_KEYWORD, keyword);
        append_identifier(g_string_append_c(definition, ' '), tag, -1);
        g_string_append(definition, " {\n");
        if (has_fields) append_fields(decoder, definition, tag_end + 1);
        g_string_append_printf(scope->preamble, "%s};\n", definition->str);
    }
    g_string_append_c(g_string_append(decoder->out, keyword), ' ');
    append_reference(scope, decoder->out, keyword, tag, -1);
}

// `@?<v@?i>` is a block's signature, whose first argument is the block itself.
static void append_block(decoder_t *decoder)
{
    const char *result = decoder->at + 3,
               *result_end = MIN(encoding_skip_type(result), decoder->end);
    g_string_append(g_string_prepend(decoder->declarator, "(^"), ")(");
    int index = 0;
    for (const char *at = result_end, *end;
         (end = encoding_skip_type(at)) < decoder->end && end > at; at = end, index++) {
        if (index > 1) g_string_append(decoder->declarator, ", ");
        if (index)
            decode_type(decoder->scope, decoder->declarator, at, end, "", decoder->depth + 1);
    }
    g_string_append(decoder->declarator, index > 1 ? ")" : "void)");
    decode_type(decoder->scope, decoder->out, result, result_end, decoder->declarator->str,
                decoder->depth + 1);
    g_string_truncate(decoder->declarator, 0);
}

// `@"Class<First><Second>"`
static void append_object(decoder_t *decoder)
{
    const char *at = decoder->at + 1, *end = decoder->end;
    GString *out = decoder->out;
    if (at < end && *at == '?') {
        if (end - at > 2)
            append_block(decoder);
        else
            g_string_append(out, "id /* block */");
        return;
    }
    if (at < end) end = find_or_end(++at, end, '"');
    const char *open = find_or_end(at, end, '<');
    if (open > at) {
        append_reference(decoder->scope, out, "@class", at, open - at);
        g_string_prepend_c(decoder->declarator, '*');
    } else {
        g_string_append(out, "id");
    }
    for (at = open; at < end;) {
        const char *close = find_or_end(at + 1, end, '>');
        g_string_append(out, at == open ? "<" : ", ");
        append_reference(decoder->scope, out, "@protocol", at + 1, close - at - 1);
        at = find_or_end(close, end, '<');
    }
    if (open < end) g_string_append_c(out, '>');
}

static guint64 take_number(decoder_t *decoder)
{
    guint64 number = 0;
    for (decoder->at++; decoder->at < decoder->end && g_ascii_isdigit(*decoder->at); decoder->at++)
        number = number * 10 + g_ascii_digit_value(*decoder->at);
    return number;
}

static void append_base(decoder_t *decoder);

static void append_bit_field(decoder_t *decoder)
{
    const char *type = encoding_bit_field_type(decoder->at);
    if (type && type < decoder->end) {
        decoder->at = type;
        append_base(decoder);
    }
    guint64 width = take_number(decoder);
    if (!type)
        g_string_append(decoder->out, width > 64   ? "unsigned __int128"
                                      : width > 32 ? "unsigned long long"
                                                   : "unsigned int");
    if (!width) g_string_truncate(decoder->declarator, 0);
    g_string_append_printf(decoder->declarator, " : %" G_GUINT64_FORMAT, width);
}

static void append_base(decoder_t *decoder)
{
    static const char *const names[256] = {
        ['c'] = "char",          ['s'] = "short",
        ['i'] = "int",           ['l'] = "int",
        ['q'] = "long",          ['t'] = "__int128",
        ['C'] = "unsigned char", ['S'] = "unsigned short",
        ['I'] = "unsigned int",  ['L'] = "unsigned int",
        ['Q'] = "unsigned long", ['T'] = "unsigned __int128",
        ['f'] = "float",         ['d'] = "double",
        ['D'] = "long double",   ['B'] = "_Bool",
        ['v'] = "void",          ['*'] = "char",
        ['#'] = "Class",         [':'] = "SEL",
    };
    unsigned char code =
        decoder->at < decoder->end && decoder->depth < MOST_TYPE_DEPTH ? *decoder->at : 0;
    if (code == '*') g_string_prepend_c(decoder->declarator, '*');
    if (names[code]) {
        g_string_append(decoder->out, names[code]);
    } else if (code == '@') {
        append_object(decoder);
    } else if (code == '{' || code == '(') {
        append_aggregate(decoder);
    } else if (code == 'b') {
        append_bit_field(decoder);
    } else if (code == '?' && decoder->declarator->str[0] == '*') {
        g_string_append(decoder->out, "void");
        g_string_append(g_string_prepend_c(decoder->declarator, '('), ")()");
    } else {
        append_unknown(decoder->scope, decoder->out);
    }
}

// Decodes one qualifier, pointer or array, if one comes next.
static bool take_prefix(decoder_t *decoder)
{
    // clang puts `r` first, though it belongs to the innermost type.
    static const char *const words[256] = {
        ['r'] = "const ",  ['n'] = "in ",      ['N'] = "inout ",
        ['o'] = "out ",    ['O'] = "bycopy ",  ['R'] = "byref ",
        ['V'] = "oneway ", ['A'] = "_Atomic ", ['j'] = "_Complex ",
    };
    if (decoder->at == decoder->end) return false;
    unsigned char code = *decoder->at;
    GString *declarator = decoder->declarator;
    if (code == '[') {
        if (declarator->str[0] == '*') g_string_append_c(g_string_prepend_c(declarator, '('), ')');
        g_string_append_printf(declarator, "[%" G_GUINT64_FORMAT "]", take_number(decoder));
        decoder->end = MIN(encoding_skip_type(decoder->at), decoder->end);
        decoder->is_pointed_to = false;
        return true;
    }
    if (code == '^') {
        g_string_prepend_c(declarator, '*');
        decoder->is_pointed_to = true;
    } else if (code == 'A' && (decoder->at[1] == '^' || decoder->at[1] == '*')) {
        g_string_prepend(declarator, "_Atomic ");
    } else if (words[code]) {
        g_string_append(decoder->out, words[code]);
    } else {
        return false;
    }
    decoder->at++;
    return true;
}

static void decode_type(scope_t *scope, GString *out, const char *type, const char *end,
                        const char *declarator, int depth)
{
    g_autoptr(GString) wrapped = g_string_new(declarator);
    decoder_t decoder = {scope, out, wrapped, type, end, depth, false};
    while (decoder.depth < MOST_TYPE_DEPTH && take_prefix(&decoder))
        decoder.depth++;
    append_base(&decoder);
    if (wrapped->len && wrapped->str[0] != ' ') g_string_append_c(out, ' ');
    g_string_append_len(out, wrapped->str, wrapped->len);
}

void append_variable(scope_t *scope, GString *out, const char *type, const char *name)
{
    g_autoptr(GString) identifier = g_string_new(NULL);
    if (name) append_identifier(identifier, name, -1);
    decode_type(scope, out, type, encoding_skip_type(type), identifier->str, 0);
}

static void append_next_type(scope_t *scope, GString *out, signature_t *at)
{
    g_string_append_c(out, '(');
    if (signature_next(at))
        decode_type(scope, out, at->type, at->type + at->length, "", 0);
    else
        append_unknown(scope, out);
    g_string_append_c(out, ')');
}

void append_method(scope_t *scope, GString *out, const char *selector, const char *types)
{
    signature_t at = {.rest = types};
    append_next_type(scope, out, &at);
    signature_next(&at); // self
    signature_next(&at); // _cmd
    for (unsigned index = 1; *selector; index++) {
        size_t length = strcspn(selector, ":");
        if (index > 1) g_string_append_c(out, ' ');
        if (length) append_identifier(out, selector, length);
        if (!selector[length]) break;
        append_next_type(scope, g_string_append_c(out, ':'), &at);
        g_string_append_printf(out, "arg%u", index);
        selector += length + 1;
    }
}

static void append_attribute(GString *list, const attribute_t *attribute)
{
    static const char *const words[256] = {
        ['R'] = "readonly",  ['C'] = "copy",    ['&'] = "strong",  ['W'] = "weak",
        ['N'] = "nonatomic", ['G'] = "getter=", ['S'] = "setter=",
    };
    unsigned char code = *attribute->name;
    if (!words[code]) return;
    g_string_append(g_string_append(list, list->len ? ", " : ""), words[code]);
    const char *value = attribute->value;
    if (code == 'G' || code == 'S')
        append_identifier(list, value,
                          find_or_end(value, value + attribute->value_length, ':') - value);
    if (code == 'S') g_string_append_c(list, ':');
}

void append_property(scope_t *scope, GString *out, const char *name, const char *attributes,
                     bool is_class)
{
    const char *type = "";
    g_autoptr(GString) list = g_string_new(is_class ? "class" : "");
    g_autoptr(GString) comment = g_string_new(NULL);
    for (attribute_t at = {.rest = attributes}; attribute_next(&at);) {
        if (at.name_length != 1) continue;
        append_attribute(list, &at);
        if (*at.name == 'T' && at.value_length) type = at.value;
        if (*at.name == 'D') g_string_assign(comment, " // @dynamic");
        if (*at.name == 'V')
            append_identifier(g_string_assign(comment, " // in "), at.value, at.value_length);
    }
    if (list->len) g_string_append_printf(out, "(%s) ", list->str);
    append_variable(scope, out, type, name);
    g_string_append_c(out, ';');
    if (comment->len) append_styled(out, STYLE_COMMENT, comment->str);
}
