// Joins each extension to the type that it extends, before any type is resolved.
//
// An extension of a type that the module does not declare gets a KIND_UNKNOWN declaration to stand
// for that type. The types nested in it can then be found and laid out like any others.
#include "tools/swift/module.h"

// The search for one extension's type.
typedef struct {
    module_t *module;
    bool is_last_pass;        // so a missing member type will not turn up
    unsigned steps;           // aliases may lead in a circle
    const GPtrArray *doubted; // if not null, the type is one of these, or perhaps none
} search_t;

void declare_type(type_t *scope, type_t *type)
{
    if (!scope->nested_types) scope->nested_types = new_table();
    GPtrArray *namesakes = g_hash_table_lookup(scope->nested_types, type->name);
    if (!namesakes)
        g_hash_table_insert(scope->nested_types, (char *)type->name, namesakes = job_list());
    g_ptr_array_add(namesakes, type);
}

static type_t *declare_foreign(module_t *module, type_t *holder, const char *name, place_t place)
{
    type_t *type = new_type(module, KIND_UNKNOWN, name);
    type->declaration = type;
    type->parent = holder->declaration;
    type->place = (place_t){place.source, .at = place.at};
    declare_type(holder, type);
    g_ptr_array_add(module->declarations, type);
    return type;
}

static type_t *find_extended(search_t *search, const syntax_t *syntax, type_t *scope);

// The type, or the table of top-level names, in which to look for the syntax's last name.
static type_t *find_holder(search_t *search, const syntax_t *syntax, type_t *scope)
{
    module_t *module = search->module;
    const syntax_t *base = syntax->base;
    if (syntax->kind != SYNTAX_NAME) return &module->standard;
    if (base && base->kind == SYNTAX_NAME && !base->base &&
        !declarations_named(&module->top, base->text)) {
        if (g_str_equal(base->text, module->name)) return &module->top;
        if (g_str_equal(base->text, "Swift")) return &module->standard;
    }
    if (base) return find_extended(search, base, scope);
    for (; scope; scope = scope->parent)
        if (declarations_named(scope, syntax->text)) return scope;
    bool is_own = syntax->place.source != module->standard_source &&
                  declarations_named(&module->top, syntax->text);
    return is_own ? &module->top : &module->standard;
}

// Unlike resolve_type(), this remembers nothing, since the tables that it reads are still growing.
static type_t *find_extended(search_t *search, const syntax_t *syntax, type_t *scope)
{
    const char *name = syntax->kind == SYNTAX_NAME         ? syntax->text
                       : syntax->kind == SYNTAX_ARRAY      ? "Array"
                       : syntax->kind == SYNTAX_DICTIONARY ? "Dictionary"
                       : syntax->kind == SYNTAX_OPTIONAL   ? "Optional"
                                                           : NULL;
    if (!name || ++search->steps > MAX_NESTING) return NULL;
    type_t *holder = find_holder(search, syntax, scope);
    if (!holder) return NULL;
    const GPtrArray *namesakes = declarations_named(holder, name);
    if (!namesakes && holder->declaration && !search->is_last_pass) return NULL;
    if (!namesakes) return declare_foreign(search->module, holder, name, syntax->place);

    type_t *type = certain_declaration(namesakes, syntax->place);
    if (!type) {
        search->doubted = namesakes;
        return namesakes->pdata[0];
    }
    return type->kind == KIND_ALIAS ? find_extended(search, type->target, type) : type;
}

static void add_extension(type_t *type, type_t *extension)
{
    if (!type->extensions) type->extensions = job_list();
    g_ptr_array_add(type->extensions, extension);
    type->has_failable_init |= extension->has_failable_init;
    EACH (field_t, member, extension->fields)
        declare_type(type, member->type);
}

static bool bind_extension(module_t *module, type_t *extension, bool is_last_pass)
{
    search_t search = {module, .is_last_pass = is_last_pass};
    type_t *type = find_extended(&search, extension->target, NULL);
    if (!type && !is_last_pass) return false;
    if (!type)
        type = declare_foreign(module, &module->standard, term_spelling(extension->target),
                               extension->place);
    // `extension Box<Int>` and `extension [Int]` mean the same as a where clause.
    extension->is_constrained |= extension->target->items != NULL;

    EACH (field_t, field, extension->fields) {
        type_t *member = field->type;
        member->parent = type;
        member->is_in_extension = true;
        member->is_constrained |= extension->is_constrained;
        if (extension->access && !member->access) member->access = ACCESS_FILE;
        if (search.doubted)
            member->obstacle =
                new_problem(extension->place, "it is not certain which '%s' this is", type->name);
    }
    if (!search.doubted) {
        add_extension(type, extension);
        return true;
    }
    for (unsigned i = 0; i < MIN(search.doubted->len, MAX_NESTING); i++)
        add_extension(search.doubted->pdata[i], extension);
    return true;
}

static void spell_declaration(module_t *module, type_t *type)
{
    if (type->spelling) return;
    type_t *parent = type->parent;
    check_nesting(type->place, ++module->depth);
    if (parent) spell_declaration(module, parent);
    module->depth--;
    type->nesting = parent ? parent->nesting + 1 : 0;
    check_nesting(type->place, type->nesting);
    type->spelling = parent ? formatted("%s.%s", parent->spelling, type->name) : type->name;
    if (!module->is_survey) type->full_name = formatted("%s.%s", module->name, type->spelling);
    if (parent && parent->kind == KIND_PROTOCOL)
        g_hash_table_add(module->protocol_members, (char *)type->name);
}

void bind_extensions(module_t *module)
{
    // An extension's type may be declared in another extension, which must then be bound first.
    GPtrArray *waiting = module->extensions;
    bool is_last_pass = false;
    for (unsigned pass = 1; waiting->len; pass++) {
        GPtrArray *left = job_list();
        EACH (type_t, extension, waiting)
            if (!bind_extension(module, extension, is_last_pass)) g_ptr_array_add(left, extension);
        is_last_pass = left->len == waiting->len || pass == MAX_NESTING;
        waiting = left;
    }
    EACH (type_t, type, module->declarations)
        spell_declaration(module, type);
}
