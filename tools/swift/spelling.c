// Declarations as Swift source again, and their names in C.
#include "tools/swift/parse/parser.h"

#include <string.h>

const char *kind_word(const type_t *type)
{
    static const char *const words[KIND_COUNT] = {[KIND_C_FUNCTION] = "function",
                                                  [KIND_METATYPE] = "metatype",
                                                  [KIND_PROTOCOL] = "existential",
                                                  [KIND_EXISTENTIAL] = "existential",
                                                  [SWIFT_FUNCTION] = "function",
                                                  [SWIFT_ANY] = "existential",
                                                  [SWIFT_ANY_OBJECT] = "existential",
                                                  [SWIFT_OBJC_CLASS] = "class",
                                                  [SWIFT_TUPLE] = "tuple",
                                                  [SWIFT_OPTIONAL] = "optional",
                                                  [SWIFT_ENUM] = "enum",
                                                  [SWIFT_CLASS] = "class"};
    return words[type->kind] ? words[type->kind] : "struct";
}

const char *ownership_prefix(const field_t *field)
{
    static const char *const prefixes[] = {"", "weak ", "unowned ", "unowned(unsafe) "};
    return field->is_lazy ? "lazy " : prefixes[field->ownership];
}

static void spell_name(GString *out, const char *name)
{
    g_string_append_printf(out, is_keyword(name) ? "`%s`" : "%s", name);
}

static void spell_term(GString *out, const syntax_t *term);

static void spell_items(GString *out, const syntax_t *list, const char *brackets)
{
    bool is_dictionary = list->kind == SYNTAX_DICTIONARY, is_key = true;
    g_string_append_c(out, brackets[0]);
    if (is_dictionary && !list->items) g_string_append_c(out, ':');
    for (const syntax_t *item = list->items; item; item = item->next, is_key = !is_key) {
        if (item->label) g_string_append_printf(out, "%s: ", item->label);
        spell_term(out, item);
        if (item->next) g_string_append(out, is_dictionary && is_key ? ": " : ", ");
    }
    g_string_append_c(out, brackets[1]);
}

static void spell_term(GString *out, const syntax_t *term)
{
    if (term->kind == SYNTAX_FUNCTION) {
        g_string_append_c(out, '(');
        spell_items(out, term, "()");
        g_string_append_printf(out, "%s -> ", term->text);
        spell_term(out, term->base);
        g_string_append_c(out, ')');
        return;
    }
    if (term->kind == SYNTAX_ANY) g_string_append(out, "any ");
    if (term->kind == SYNTAX_C_FUNCTION) g_string_append(out, "@convention(c) ");
    if (term->base) spell_term(out, term->base);
    if (term->kind == SYNTAX_OPTIONAL) {
        g_string_append_c(out, '?');
    } else if (term->kind == SYNTAX_TUPLE || term->kind == SYNTAX_CALL) {
        spell_items(out, term, "()");
    } else if (term->kind == SYNTAX_ARRAY || term->kind == SYNTAX_DICTIONARY) {
        spell_items(out, term, "[]");
    } else if (term->kind == SYNTAX_NAME || term->kind == SYNTAX_CASE) {
        if (term->base || term->kind == SYNTAX_CASE) g_string_append_c(out, '.');
        spell_name(out, term->text);
        if (term->items) spell_items(out, term, "<>");
    } else if (term->kind == SYNTAX_COMPOSITION) {
        for (const syntax_t *item = term->items; item; item = item->next)
            spell_term(g_string_append(out, item == term->items ? "" : " & "), item);
    } else if (term->text) {
        g_string_append(out, term->text);
    }
}

const char *term_spelling(const syntax_t *term)
{
    GString *out = new_text();
    spell_term(out, term);
    return out->str;
}

const char *class_declaration(const type_t *type)
{
    GString *out = new_text();
    g_string_append(out, type->is_final ? "final class " : "class ");
    spell_name(out, type->spelling);
    if (type->superclass) g_string_append_printf(out, ": %s", type->superclass->spelling);
    g_string_append_printf(out, " { // %s, %u bytes\n", type->full_name, type->instance_size);
    EACH (field_t, field, type->fields) {
        g_string_append_printf(out, "    %s%s%s ", field->is_final ? "final " : "",
                               ownership_prefix(field), field->is_constant ? "let" : "var");
        spell_name(out, field->name);
        g_string_append_printf(out, ": %s%s", field->type->spelling, field->value ? " = " : "");
        if (field->value) spell_term(out, field->value);
        g_string_append_printf(out, " // offset %u\n", field->offset);
    }
    g_string_append(out, "}\n");
    return out->str;
}

// The keywords of C, C++ and Objective-C, common macros, and what <objro/swift.h> brings.
static const char reserved[] =
    " alignas alignof and asm auto bitand bitor bool break case catch char class compl concept"
    " const consteval constexpr constinit continue decltype default delete do double else enum"
    " explicit export extern false float for friend goto if inline int long mutable namespace new"
    " noexcept not nullptr operator or private protected public register requires restrict return"
    " short signed sizeof static struct switch template this throw true try typedef typeid"
    " typename typeof union unsigned using virtual void volatile while xor"
    " EOF NULL errno linux stderr stdin stdout unix"
    " BOOL Category Class IMP Ivar Method NO NSObject NSString Nil Protocol SEL YES isa nil self "
    "super"
    " _header _refCounts HeapMetadata HeapObject Metadata SwiftAny SwiftFunction SwiftObject"
    " SwiftAnyObject SwiftString UnownedReference WeakReference ";

// A reserved word gains an underscore; so does one that has some already, to stay distinct.
const char *c_identifier(const char *name)
{
    char stem[32];
    int length = strlen(name);
    while (length && name[length - 1] == '_')
        length--;
    bool is_reserved = g_snprintf(stem, sizeof stem, " %.*s ", length, name) < (int)sizeof stem &&
                       strstr(reserved, stem);
    return is_reserved ? formatted("%s_", name) : name;
}
