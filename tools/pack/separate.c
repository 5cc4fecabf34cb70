// For objro-ld: makes each rewritten object, and the added one, a valid file by itself.
//
// Two things cross between objects. A reference to another object's section goes through an
// anchor: a hidden global in that section. A class or an ivar offset that has moved to the added
// object leaves a weak definition behind, so that the linker still finds the symbol where the
// compiler put it, takes the same archive members for it, and then prefers the real one.
#include "tools/pack/passes.h"
#include "tools/support/words.h"

typedef struct {
    object_t *added;
    GHashTable *method_names; // those that are global in some object
    GHashTable *aliases;      // local symbol to the hidden global at the same place
    unsigned anchor_count;
} separator_t;

// Weak, since a link may name an object twice.
static void make_anchor(symbol_t *symbol)
{
    symbol->binding = STB_WEAK;
    symbol->other = symbol->other - ELF64_ST_VISIBILITY(symbol->other) + STV_HIDDEN;
}

static symbol_t *add_anchor(separator_t *separator, object_t *object, place_t place)
{
    char *name = job_own(g_strdup_printf("objro.%u", separator->anchor_count++), g_free);
    symbol_t *anchor = add_symbol(object, (symbol_t){.name = name, .place = place});
    make_anchor(anchor);
    return anchor;
}

static bool is_method(const symbol_t *symbol)
{
    return symbol->name[0] == '-' || symbol->name[0] == '+';
}

// A second name for a function would confuse debuggers and profilers, so the anchor of a section
// of code is one of its methods.
static void anchor_code_at_methods(const separator_t *separator, const GPtrArray *objects)
{
    EACH (object_t, object, objects)
        EACH (symbol_t, symbol, object->symbols)
            if (symbol->binding != STB_LOCAL && is_method(symbol))
                g_hash_table_add(separator->method_names, (char *)symbol->name);
    EACH (object_t, object, objects) {
        EACH (symbol_t, symbol, object->symbols) {
            section_t *code = symbol->place.section;
            if (symbol->type != STT_FUNC || symbol->binding != STB_LOCAL || symbol->dropped ||
                !code || code->owner != object || code->anchor || code->group ||
                !is_method(symbol) ||
                !g_hash_table_add(separator->method_names, (char *)symbol->name))
                continue;
            make_anchor(code->anchor = symbol);
        }
    }
}

// Changes a relocation against a local symbol into one against a global.
static void use_anchor(separator_t *separator, reloc_t *reloc)
{
    symbol_t *local = reloc->symbol;
    section_t *section = local->place.section;
    if (local->type == STT_SECTION) {
        if (!section->anchor)
            section->anchor = add_anchor(separator, section->owner, (place_t){section, 0});
        reloc->symbol = section->anchor;
        reloc->addend = local->place.offset + reloc->addend - section->anchor->place.offset;
    } else if (!(reloc->symbol = g_hash_table_lookup(separator->aliases, local))) {
        // The relocation may lead to a GOT entry, which no addend can move.
        reloc->symbol = add_anchor(separator, section->owner, local->place);
        g_hash_table_insert(separator->aliases, local, reloc->symbol);
    }
}

// Gives the object an undefined symbol for a global of another object.
static symbol_t *import_symbol(object_t *object, GHashTable *imports, symbol_t *global)
{
    symbol_t *import = g_hash_table_lookup(imports, global);
    if (import) return import;
    bool is_optional = is_undefined(global) && global->binding == STB_WEAK;
    import = add_symbol(object, (symbol_t){.name = global->name,
                                           .binding = is_optional ? STB_WEAK : STB_GLOBAL,
                                           .other = global->other});
    g_hash_table_insert(imports, global, import);
    return import;
}

static bool is_from_input(const object_t *object, const symbol_t *symbol)
{
    return (uintptr_t)symbol - (uintptr_t)object->file_symbols <
           object->file_symbol_count * sizeof *symbol;
}

static void separate_references(separator_t *separator, object_t *object, GHashTable *imports)
{
    EACH (section_t, section, object->sections) {
        if (section->dropped) continue;
        EACH_RELOC (reloc, section) {
            const symbol_t *symbol = reloc->symbol;
            if (!symbol) continue;
            if (symbol->binding == STB_LOCAL) {
                if (!symbol->place.section || symbol->place.section->owner == object) continue;
                use_anchor(separator, reloc);
            } else if (is_from_input(object, symbol)) {
                continue;
            }
            reloc->symbol = import_symbol(object, imports, reloc->symbol);
        }
    }
}

// Two weak definitions would pass in silence. Two strong ones of this symbol make the linker
// report both files, unless it was told to allow multiple definitions.
static void add_duplicate_mark(object_t *object, const char *class_name, place_t place)
{
    place.section->flags |= SHF_GNU_RETAIN; // mold passes over duplicates that nothing refers to
    char *name = job_own(g_strconcat("duplicate class ", class_name, NULL), g_free);
    add_symbol(
        object,
        (symbol_t){.name = name, .place = place, .binding = STB_GLOBAL, .other = STV_HIDDEN});
}

static void define_in_added(const separator_t *separator, const object_t *object, symbol_t symbol)
{
    GHashTable *public = object->input->public;
    symbol.binding = STB_GLOBAL;
    if (public && !g_hash_table_contains(public, symbol.name)) symbol.other = STV_HIDDEN;
    add_symbol(separator->added, symbol);
}

static void separate_definitions(const separator_t *separator, object_t *object)
{
    section_t *empty = NULL;
    EACH (symbol_t, symbol, object->symbols) {
        const section_t *section = symbol->place.section;
        bool has_moved = section && section->owner != object;
        if (!has_moved && !is_gone(symbol)) continue;
        symbol->dropped = symbol->binding == STB_LOCAL ||
                          !(has_moved || symbol->is_wanted || AFTER(symbol->name, "OBJC_"));
        if (symbol->dropped) continue;

        if (has_moved && !symbol->winner) define_in_added(separator, object, *symbol);
        if (!empty)
            empty = add_section(object, ".bss.objro_moved", SHT_NOBITS, SHF_ALLOC | SHF_WRITE);
        const char *class_name = AFTER(symbol->name, CLASS_SYMBOL_PREFIX);
        if (class_name && (symbol->is_duplicate || object->input->is_repeated))
            add_duplicate_mark(object, class_name, (place_t){empty, 0});
        // A second strong definition counts for nothing, where a weak one could hide the first.
        bool is_overridden = symbol->winner && symbol->binding == STB_GLOBAL;
        symbol->place = (place_t){is_overridden ? NULL : empty, 0};
        symbol->binding = STB_WEAK;
    }
}

// mold looks at all inputs before it takes any member. It would find a class in the added object,
// and leave out the member that the class came from. So the added object refers to every input.
static void refer_to_inputs(separator_t *separator, const GPtrArray *inputs, GHashTable *imports)
{
    EACH (object_t, object, inputs) {
        bool is_referred_to = false;
        EACH (section_t, section, object->sections)
            is_referred_to |= section->anchor && g_hash_table_contains(imports, section->anchor);
        if (is_referred_to) continue;
        symbol_t *anchor = add_anchor(separator, object, (place_t){0});
        anchor->unplaced = SHN_ABS;
        import_symbol(separator->added, imports, anchor);
    }
}

void separate_objects(const model_t *model)
{
    separator_t separator = {model->added, job_table(g_str_hash, g_str_equal),
                             job_table(NULL, NULL), 0};
    anchor_code_at_methods(&separator, model->inputs);
    // The added object's own globals stand for themselves.
    GHashTable *imports = job_table(NULL, NULL);
    EACH (symbol_t, symbol, model->added->symbols)
        g_hash_table_insert(imports, symbol, symbol);
    separate_references(&separator, model->added, imports);
    refer_to_inputs(&separator, model->inputs, imports);
    EACH (object_t, object, model->inputs) {
        g_hash_table_remove_all(imports);
        separate_references(&separator, object, imports);
    }
    EACH (object_t, object, model->inputs)
        separate_definitions(&separator, object);
}
