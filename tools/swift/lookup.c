// Finds the declaration that a name means, by Swift's rules of scope, access and inheritance.
#include "tools/swift/module.h"

field_t *find_field(const type_t *type, const char *name)
{
    if (type->kind == SWIFT_OPTIONAL) {
        EACH (field_t, field, type->fields)
            if (g_str_equal(field->name, name)) return field;
    }
    if (type->declaration) type = type->declaration;
    return type->fields_by_name ? g_hash_table_lookup(type->fields_by_name, name) : NULL;
}

const GPtrArray *declarations_named(const type_t *holder, const char *name)
{
    if (holder->declaration) holder = holder->declaration;
    return holder->nested_types ? g_hash_table_lookup(holder->nested_types, name) : NULL;
}

// Inheritance

static void check_ancestry(const type_t *type, unsigned depth)
{
    if (depth > MAX_INHERITANCE)
        refuse(type->place, "inheritance is deeper than the limit of %d classes", MAX_INHERITANCE);
}

// Only the first entry of an inheritance clause can be a class.
static void find_superclass(module_t *module, void *argument)
{
    type_t *type = argument;
    const syntax_t *entry = type->declaration->inherits;
    type_t *first = resolve_inherited(module, entry, type);
    if (first->kind == KIND_UNKNOWN) lay_out_value(module, first, entry->place); // gives up
    if (module->is_survey && is_existential(first)) {
        EACH (field_t, member, first->fields)
            if (!is_existential(member->type))
                refuse(entry->place, "'%s' may include a superclass", first->spelling);
        return;
    }
    if (first->kind != SWIFT_CLASS && first->kind != SWIFT_OBJC_CLASS)
        refuse(entry->place, "'%s' is not a class", first->spelling);
    if (first->is_final) refuse(entry->place, "'%s' is final", first->spelling);
    unsigned depth = 1;
    for (const type_t *ancestor = first; ancestor; ancestor = ancestor->superclass) {
        if (ancestor == type) refuse(entry->place, "'%s' inherits from itself", type->spelling);
        check_ancestry(type, ++depth);
    }
    type->superclass = first;
}

// Resolved on demand, since a superclass brings its nested types into scope.
type_t *superclass_of(module_t *module, type_t *type)
{
    const type_t *declaration = type->declaration;
    if (declaration && declaration->kind == SWIFT_CLASS && declaration->inherits &&
        type->inheritance == PASS_TO_DO) {
        type->inheritance = PASS_UNDER_WAY;
        type->inheritance_problem = attempt(module, find_superclass, type);
        type->inheritance = PASS_DONE;
    }
    return type->superclass;
}

type_t *root_class_of(module_t *module, type_t *type)
{
    type_t *root = type;
    for (unsigned depth = 2; superclass_of(module, root); root = root->superclass)
        check_ancestry(type, depth++);
    if (root->inheritance_problem) give_up(root->inheritance_problem);
    return root;
}

static void add_supertype(GPtrArray *supertypes, type_t *type)
{
    if (type->kind == KIND_EXISTENTIAL) {
        EACH (field_t, member, type->fields)
            add_supertype(supertypes, member->type);
    } else {
        bool is_declared = type->declaration && type->kind != KIND_UNKNOWN;
        g_ptr_array_add(supertypes, is_declared ? type->declaration : type);
    }
}

// The entries of a declaration's inheritance clause, and of those of its extensions.
static const GPtrArray *supertypes_of(module_t *module, type_t *type)
{
    if (type->supertypes) return type->supertypes;
    type->supertypes = job_list();
    for (const syntax_t *entry = type->inherits; entry; entry = entry->next)
        add_supertype(type->supertypes, resolve_inherited(module, entry, type));
    for (unsigned i = 0; type->extensions && i < type->extensions->len; i++) {
        const type_t *extension = type->extensions->pdata[i];
        for (const syntax_t *entry = extension->inherits; entry; entry = entry->next)
            add_supertype(type->supertypes, resolve_type(module, entry, NULL));
    }
    return type->supertypes;
}

const GPtrArray *ancestors_of(module_t *module, type_t *declaration)
{
    if (!declaration->ancestors) {
        GPtrArray *ancestors = declaration->ancestors = job_list();
        // Nothing below gives up, since a survey resolves every type to something.
        g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
        for (unsigned i = 0; i <= ancestors->len && ancestors->len <= MAX_INHERITANCE; i++) {
            const GPtrArray *next =
                supertypes_of(module, i ? ancestors->pdata[i - 1] : declaration);
            EACH (type_t, supertype, next)
                if (g_hash_table_add(seen, supertype)) g_ptr_array_add(ancestors, supertype);
        }
    }
    check_ancestry(declaration, declaration->ancestors->len);
    return declaration->ancestors;
}

// Choosing among namesakes

static bool is_accessible(const type_t *type, place_t place)
{
    return type->access == ACCESS_MODULE || type->place.source == place.source ||
           place.source->is_query;
}

// Whether every `#if` test round the declaration is also round the place.
static bool exists_at(const type_t *type, place_t place)
{
    for (const condition_t *needed = type->place.condition; needed; needed = needed->outer) {
        const condition_t *given = place.condition;
        while (given && given->test != needed->test)
            given = given->outer;
        if (!given) return false;
    }
    return true;
}

type_t *certain_declaration(const GPtrArray *namesakes, place_t place)
{
    type_t *chosen = NULL;
    EACH (type_t, type, namesakes) {
        if (!is_accessible(type, place) || !(place.source->is_query || exists_at(type, place)))
            continue;
        if (chosen) return NULL;
        chosen = type;
    }
    return chosen;
}

// A subclass does not inherit what is private.
static type_t *find_declared(const type_t *holder, const syntax_t *name, bool is_inherited)
{
    const GPtrArray *namesakes = declarations_named(holder, name->text);
    if (!namesakes) return NULL;
    type_t *type = certain_declaration(namesakes, name->place);
    if (type) return is_inherited && type->access == ACCESS_PRIVATE ? NULL : type;
    EACH (type_t, namesake, namesakes)
        if (is_accessible(namesake, name->place))
            refuse(name->place,
                   namesake->place.condition ? "'%s' depends on '#if'"
                                             : "'%s' is declared more than once",
                   name->text);
    return NULL;
}

// Scopes

// A protocol gives its conforming types member types, which the compiler may infer. Such a name
// hides any outer type, so the search must not go on to those.
static void refuse_associated_type(module_t *module, type_t *type, const syntax_t *name)
{
    if (!type->declaration || !g_hash_table_contains(module->protocol_members, name->text)) return;
    const type_t *foreign = declarations_named(&module->standard, FOREIGN_PROTOCOL)->pdata[0];
    bool is_associated = type->kind == KIND_UNKNOWN && declarations_named(foreign, name->text);
    EACH (type_t, ancestor, ancestors_of(module, type->declaration)) {
        const type_t *protocol = ancestor->kind == KIND_UNKNOWN ? foreign : ancestor;
        is_associated |=
            protocol->kind == KIND_PROTOCOL && declarations_named(protocol, name->text);
    }
    if (is_associated) refuse(name->place, "'%s' may be a protocol's associated type", name->text);
}

found_t find_member(module_t *module, type_t *type, const syntax_t *name)
{
    // The extensions of a built-in or foreign type belong to a declaration that stands for it.
    if (type->kind == KIND_UNKNOWN && type->declaration) type = type->declaration;
    if (!type->declaration && type->name && !is_parameter(type)) {
        type = find_declared(&module->standard,
                             &(syntax_t){.text = type->name, .place = name->place}, false);
        if (!type) return (found_t){0};
    }
    unsigned depth = 0;
    for (type_t *holder = type; holder; holder = superclass_of(module, holder)) {
        check_ancestry(type, ++depth);
        type_t *found = find_declared(holder, name, holder != type);
        if (found) return (found_t){found, .parent = holder->declaration ? holder : NULL};
    }
    refuse_associated_type(module, type, name);
    return (found_t){0};
}

static type_t *find_argument(const type_t *scope, const char *name)
{
    for (unsigned i = 0; scope->arguments && i < scope->arguments->len; i++) {
        const field_t *parameter = scope->declaration->arguments->pdata[i];
        if (g_str_equal(parameter->name, name))
            return ((field_t *)scope->arguments->pdata[i])->type;
    }
    return NULL;
}

found_t find_in_scope(module_t *module, type_t *scope, const syntax_t *name)
{
    // In `extension A.B`, the members of B are in scope, but of A only its generic parameters.
    bool sees_members = true, is_extended = false;
    for (; scope; scope = scope->parent) {
        found_t found = {.argument = find_argument(scope, name->text)};
        if (!found.argument && sees_members && scope->kind != KIND_EXTENSION)
            found = find_member(module, scope, name);
        if (found.argument || found.declaration) return found;
        sees_members &= !is_extended;
        is_extended = scope->declaration->is_in_extension;
    }
    if (name->place.source == module->standard_source) return (found_t){0};
    return find_member(module, &module->top, name);
}
