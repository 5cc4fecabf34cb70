// Swift's symbols for types, initializers and variables, and the runtime's names for classes.
#include "loader/format/swift/mangling.h"
#include "tools/swift/module.h"

#include <string.h>

typedef struct {
    module_t *module;
    GString *out;
    GHashTable *slots; // from an identifier or a type's full name to its substitution
    word_t words[MANGLING_LETTERS];
    size_t word_count;
    // The last substitution, which merges with the next if nothing lies between them.
    struct {
        size_t start, end;
        char prefix, letter;
        unsigned count;
    } last;
} mangler_t;

static void put_type(mangler_t *mangler, const type_t *type);

static void put_text(mangler_t *mangler, const char *text)
{
    g_string_append(mangler->out, text);
}

static void put_letter(mangler_t *mangler, char prefix, char letter)
{
    GString *out = mangler->out;
    bool adjoins = mangler->last.end == out->len && mangler->last.prefix == prefix;
    if (adjoins && mangler->last.letter == letter && mangler->last.count < MANGLING_MAX_REPEAT) {
        g_string_truncate(out, mangler->last.start);
        g_string_append_printf(out, "%u", ++mangler->last.count);
    } else {
        if (adjoins && prefix == 'A' && mangler->last.letter != letter)
            out->str[out->len - 1] = g_ascii_tolower(mangler->last.letter);
        else
            g_string_append_c(out, prefix);
        mangler->last = (typeof(mangler->last)){out->len, 0, prefix, letter, 1};
    }
    g_string_append_c(out, letter);
    mangler->last.end = out->len;
}

static bool put_substitution(mangler_t *mangler, const char *key)
{
    void *found;
    if (!g_hash_table_lookup_extended(mangler->slots, key, NULL, &found)) return false;
    unsigned slot = GPOINTER_TO_UINT(found);
    if (slot < MANGLING_LETTERS)
        put_letter(mangler, 'A', 'A' + slot);
    else if (slot == MANGLING_LETTERS)
        put_text(mangler, "A_");
    else
        g_string_append_printf(mangler->out, "A%u_", slot - MANGLING_LETTERS - 1);
    return true;
}

static void add_substitution(mangler_t *mangler, const char *key)
{
    g_hash_table_insert(mangler->slots, (char *)key,
                        GUINT_TO_POINTER(g_hash_table_size(mangler->slots)));
}

static void put_punycode(mangler_t *mangler, const char *name)
{
    G_STATIC_ASSERT((int)MAX_NAME_LENGTH <= (int)PUNYCODE_MAX_LENGTH);
    long count;
    g_autofree gunichar *points = g_utf8_to_ucs4_fast(name, -1, &count);
    char encoded[PUNYCODE_BUFFER_SIZE];
    int length = punycode_encode(points, count, encoded);
    g_string_append_printf(mangler->out, "00%d%s%.*s", length,
                           is_digit(encoded[0]) || encoded[0] == '_' ? "_" : "", length, encoded);
}

// The word's letter, or 0 if it is new.
static char word_letter(mangler_t *mangler, word_t word)
{
    for (size_t i = 0; i < mangler->word_count; i++)
        if (mangler->words[i].length == word.length &&
            memcmp(mangler->words[i].text, word.text, word.length) == 0)
            return 'a' + i;
    if (mangler->word_count < MANGLING_LETTERS) mangler->words[mangler->word_count++] = word;
    return 0;
}

static void put_run(GString *out, const char *from, const char *to)
{
    if (from < to) g_string_append_printf(out, "%d%.*s", (int)(to - from), (int)(to - from), from);
}

static void put_words(mangler_t *mangler, const char *name)
{
    GString *out = mangler->out;
    const char *end = name + strlen(name), *written = name;
    size_t last_letter = 0;
    for (word_t word = {name, 0};
         (word = mangling_next_word(word.text + word.length, end)).length;) {
        char letter = word_letter(mangler, word);
        if (!letter) continue;
        if (!last_letter) put_text(mangler, "0");
        put_run(out, written, word.text);
        last_letter = out->len;
        g_string_append_c(out, letter);
        written = word.text + word.length;
    }
    if (last_letter) out->str[last_letter] = g_ascii_toupper(out->str[last_letter]);
    put_run(out, written, end);
    if (written == end) put_text(mangler, "0");
}

static void put_identifier(mangler_t *mangler, const char *name)
{
    if (put_substitution(mangler, name)) return;
    if (g_str_is_ascii(name))
        put_words(mangler, name);
    else
        put_punycode(mangler, name);
    add_substitution(mangler, name);
}

static void put_context(mangler_t *mangler, const type_t *parent)
{
    if (parent)
        put_type(mangler, parent);
    else
        put_identifier(mangler, mangler->module->name);
}

static void put_tuple(mangler_t *mangler, const type_t *type)
{
    if (!type->fields->len) put_text(mangler, "y");
    EACH (field_t, element, type->fields) {
        put_type(mangler, element->type);
        if (element->name) put_identifier(mangler, element->name);
        if (element->index == 0) put_text(mangler, "_");
    }
    put_text(mangler, "t");
}

static void put_function(mangler_t *mangler, const type_t *type)
{
    if (type->result->kind == SWIFT_TUPLE && !type->result->fields->len)
        put_text(mangler, "y");
    else
        put_type(mangler, type->result);

    if (!type->fields->len)
        put_text(mangler, "y");
    else if (type->fields->len == 1 && field_at(type, 0)->type->kind != SWIFT_TUPLE)
        put_type(mangler, field_at(type, 0)->type);
    else
        put_tuple(mangler, type);
    if (strstr(type->effects, "async")) put_text(mangler, "Ya");
    put_text(mangler, strstr(type->effects, "throws") ? "Kc" : "c");
}

static char kind_letter(const type_t *type)
{
    return type->kind == SWIFT_ENUM ? 'O' : is_reference(type) ? 'C' : 'V';
}

// The types that take a substitution.
static void put_named(mangler_t *mangler, const type_t *type)
{
    if (type->kind == SWIFT_OPTIONAL) {
        put_type(mangler, payload_of(type));
        put_text(mangler, "Sg");
    } else if (type->kind == SWIFT_COLLECTION) {
        put_letter(mangler, 'S', mangling_standard_letter(type->name));
        put_text(mangler, "y");
        EACH (field_t, argument, type->fields)
            put_type(mangler, argument->type);
        put_text(mangler, "G");
    } else {
        if (type->place.at)
            put_context(mangler, type->parent);
        else
            put_text(mangler, type->kind == SWIFT_OBJC_CLASS ? "So" : "s");
        put_identifier(mangler, type->name);
        g_string_append_c(mangler->out, kind_letter(type));
    }
}

static void put_type(mangler_t *mangler, const type_t *type)
{
    char letter = type->kind <= SWIFT_STRING ? mangling_standard_letter(type->name) : 0;
    if (letter) {
        put_letter(mangler, 'S', letter);
    } else if (type->kind == SWIFT_ANY || type->kind == SWIFT_ANY_OBJECT) {
        put_text(mangler, type->kind == SWIFT_ANY ? "yp" : "yXl");
    } else if (type->kind == SWIFT_TUPLE) {
        put_tuple(mangler, type);
    } else if (type->kind == SWIFT_FUNCTION) {
        put_function(mangler, type);
    } else if (!put_substitution(mangler, type->full_name)) {
        put_named(mangler, type);
        add_substitution(mangler, type->full_name);
    }
}

static mangler_t start_symbol(module_t *module)
{
    return (mangler_t){module, g_string_new("$s"),
                       .slots = g_hash_table_new(g_str_hash, g_str_equal)};
}

static const char *finish_symbol(mangler_t *mangler, const char *suffix)
{
    put_text(mangler, suffix);
    g_hash_table_unref(mangler->slots);
    g_autoptr(GString) out = mangler->out;
    return g_string_chunk_insert(mangler->module->strings, out->str);
}

const char *type_symbol(module_t *module, type_t *type, const char *suffix)
{
    if (!type->symbol) {
        mangler_t mangler = start_symbol(module);
        put_type(&mangler, type);
        type->symbol = finish_symbol(&mangler, "");
    }
    return formatted("%s%s", type->symbol, suffix);
}

const char *init_symbol(module_t *module, const type_t *type, const char *suffix)
{
    mangler_t mangler = start_symbol(module);
    put_type(&mangler, type);
    put_type(&mangler, type);
    put_text(&mangler, "yc");
    return finish_symbol(&mangler, suffix);
}

const char *variable_symbol(module_t *module, const field_t *field, const char *suffix)
{
    mangler_t mangler = start_symbol(module);
    put_context(&mangler, field->owner);
    put_identifier(&mangler, field->name);
    if (field->type->kind == SWIFT_FUNCTION && field->type->fields->len) put_text(&mangler, "y");
    put_type(&mangler, field->type);
    put_text(&mangler, "vp"); // as in swiftc, with no mark for weak or unowned
    return finish_symbol(&mangler, suffix);
}

static void put_runtime_path(GString *out, const char *module_name, const type_t *type)
{
    const char *name = type ? type->name : module_name;
    if (type) {
        g_string_append_c(out, kind_letter(type));
        put_runtime_path(out, module_name, type->parent);
    }
    put_run(out, name, name + strlen(name));
}

const char *runtime_name(module_t *module, const type_t *type)
{
    if (!type) return "_TtCs12_SwiftObject";
    if (type->kind == SWIFT_OBJC_CLASS) return type->name;
    g_autoptr(GString) out = g_string_new("_Tt");
    put_runtime_path(out, module->name, type);
    return g_string_chunk_insert(module->strings, out->str);
}
