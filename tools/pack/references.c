// Rewrites the way that code reaches selectors, protocols, classes and ivar offsets, so that the
// dynamic linker has nothing to do for those of the image's own.
#include "tools/pack/cpu.h"
#include "tools/pack/passes.h"
#include "tools/pack/records.h"
#include "tools/support/words.h"

#include <string.h>

static void make_selectors_constant(model_t *model, section_t *refs)
{
    for (place_t slot = {refs, 0}; slot.offset < refs->size; slot.offset += WORD) {
        uint64_t sel = read_selector_name(model, slot)->hash;
        memcpy(section_edit(refs) + slot.offset, &sel, WORD);
    }
    refs->name = ".rodata.objro_selectors";
    refs->flags &= ~SHF_WRITE;
    refs->file_relocs = NULL;
    refs->reloc_count = 0;
}

// Where a pointer leads in the objects area; nowhere, if not to a class of this image.
static place_t local_class(const model_t *model, pointer_t pointer)
{
    place_t object = final_place(pointer_place(pointer));
    return object.section == model->objects ? object : (place_t){0};
}

// Makes a relocation lead to `place` itself, and not to a symbol that another file could take over.
static void bind_to(reloc_t *reloc, place_t place)
{
    reloc->symbol = section_start(place.section);
    reloc->addend = place.offset;
}

reloc_t class_pointer(const model_t *model, uint64_t offset, pointer_t target)
{
    reloc_t reloc = {offset, target.symbol, target.addend, model->cpu->absolute_64};
    place_t object = local_class(model, target);
    if (object.section) bind_to(&reloc, object);
    return reloc;
}

place_t class_slot(model_t *model, pointer_t target)
{
    bool is_local = local_class(model, target).section;
    void *key = is_local ? (void *)target.symbol->place.section : target.symbol;
    place_t *slot = g_hash_table_lookup(model->slot_by_target, key);
    if (!slot) {
        slot = JOB_NEW(place_t, 1);
        *slot = (place_t){model->slots, section_grow(model->slots, WORD, WORD)};
        add_reloc(model->slots, class_pointer(model, slot->offset, target));
        g_hash_table_insert(model->slot_by_target, key, slot);
    }
    return *slot;
}

// A relocation that leads to one of clang's class references.
typedef struct {
    section_t *section;
    reloc_t *reloc;
    pointer_t target;      // what the reference holds
    const void *reference; // its bytes, which tell it from the others
    int64_t skew;          // from the reference to where the relocation points
} class_use_t;

typedef struct {
    model_t *model;
    GArray *class_uses;  // class_use_t
    GHashTable *kept;    // the class references that must stay in memory
    GHashTable *aliases; // global symbol to a local one at the same place
} rewriter_t;

static use_t use_of(const model_t *model, const section_t *section, const reloc_t *reloc)
{
    return section->flags & SHF_EXECINSTR ? model->cpu->use(section, reloc) : USE_OTHER;
}

static void note_class_use(const rewriter_t *rewriter, section_t *section, reloc_t *reloc)
{
    const model_t *model = rewriter->model;
    place_t place = reloc_place(reloc);
    int shortfall = section->flags & SHF_EXECINSTR ? model->cpu->shortfall(reloc->type) : 0;
    // An immediate operand after the displacement makes it fall shorter still, by 4 at most.
    place_t slot = {place.section, (place.offset + 2 * shortfall) & -(uint64_t)WORD};
    class_use_t use = {section, reloc, require_pointer(model, slot), bytes_at(slot, WORD),
                       place.offset - slot.offset};
    if (use_of(model, section, reloc) != USE_LOAD || use.skew != -shortfall ||
        !local_class(model, use.target).section)
        g_hash_table_add(rewriter->kept, (void *)use.reference);
    g_array_append_val(rewriter->class_uses, use);
}

// A load of a local class becomes its address. Since a load may take two instructions, that is
// done only if every use of the reference is such a load; any other gets the class's one slot.
static void bind_class_uses(const rewriter_t *rewriter)
{
    model_t *model = rewriter->model;
    for (guint i = 0; i < rewriter->class_uses->len; i++) {
        const class_use_t *use = &g_array_index(rewriter->class_uses, class_use_t, i);
        bool is_kept = g_hash_table_contains(rewriter->kept, use->reference);
        place_t place = is_kept ? class_slot(model, use->target) : local_class(model, use->target);
        if (!is_kept) model->cpu->load_to_address(use->section, use->reloc);
        bind_to(use->reloc, field(place, use->skew));
    }
}

// Makes a relocation lead to this image's own definition of its symbol.
static void bind_locally(const rewriter_t *rewriter, reloc_t *reloc)
{
    symbol_t *global = resolved(reloc->symbol);
    if (global->binding == STB_LOCAL || ELF64_ST_VISIBILITY(global->other) != STV_DEFAULT) return;
    if ((reloc->symbol = g_hash_table_lookup(rewriter->aliases, global))) return;
    symbol_t alias = *global;
    alias.binding = STB_LOCAL;
    alias.place = final_place(alias.place);
    reloc->symbol = add_symbol(alias.place.section->owner, alias);
    g_hash_table_insert(rewriter->aliases, global, reloc->symbol);
}

// The runtime slides this image's own variable, so code must not reach another's of the same name.
static void bind_ivar_use(const rewriter_t *rewriter, section_t *section, reloc_t *reloc)
{
    if (use_of(rewriter->model, section, reloc) == USE_GOT_LOAD) {
        rewriter->model->cpu->load_to_address(section, reloc);
        bind_to(reloc, final_place(reloc_place(reloc)));
    } else {
        bind_locally(rewriter, reloc);
    }
}

// If the word at `place` points at a class of this image, binds it to that class.
static bool bind_class_pointer(const model_t *model, place_t place)
{
    EACH_RELOC (reloc, place.section) {
        place_t cls = final_place(reloc_place(reloc));
        if (reloc->offset != place.offset || cls.section != model->objects) continue;
        bind_to(reloc, cls);
        return true;
    }
    return false;
}

// @catch reaches a class through a type record, OBJC_EHTYPE_$_X. If the class is this image's, then
// neither the record nor its class may give way to those of another library's class of that name.
static void bind_caught_types(const rewriter_t *rewriter, const object_t *object)
{
    enum { TYPE_CLASS = 2 * WORD };
    EACH (symbol_t, symbol, object->symbols) {
        if (symbol->type != STT_OBJECT || !symbol->place.section ||
            !AFTER(symbol->name, "OBJC_EHTYPE_$_"))
            continue;
        if (!bind_class_pointer(rewriter->model, field(symbol->place, TYPE_CLASS))) continue;
        // Every file that catches the class has a weak record, unless the class exports a strong
        // one.
        if (resolved(symbol)->binding == STB_WEAK)
            symbol->other = STV_HIDDEN;
        else
            resolved(symbol)->is_caught_type = true;
    }
}

static void rewrite_section(const rewriter_t *rewriter, section_t *section)
{
    if (section->role == ROLE_SELECTOR_REFS) make_selectors_constant(rewriter->model, section);
    if (section->role != ROLE_NONE || !(section->flags & SHF_ALLOC)) return;
    EACH_RELOC (reloc, section) {
        const section_t *target = reloc_place(reloc).section;
        if (!target) continue;
        const symbol_t *symbol = resolved(reloc->symbol);
        if (target->role == ROLE_CLASS_REFS)
            note_class_use(rewriter, section, reloc);
        else if (symbol->is_ivar_offset)
            bind_ivar_use(rewriter, section, reloc);
        else if (symbol->is_caught_type)
            bind_locally(rewriter, reloc);
    }
}

void rewrite_references(model_t *model)
{
    model->slots =
        add_section(model->added, ".data.rel.ro.objro_slots", SHT_PROGBITS, SHF_ALLOC | SHF_WRITE);
    rewriter_t rewriter = {model, job_array(sizeof(class_use_t)), job_table(NULL, NULL),
                           job_table(NULL, NULL)};
    EACH (object_t, object, model->inputs)
        bind_caught_types(&rewriter, object);
    EACH (object_t, object, model->inputs)
        EACH (section_t, section, object->sections)
            rewrite_section(&rewriter, section);
    bind_class_uses(&rewriter);
}

// A plug-in may have a category on a class that only a later plug-in brings. So an import that
// nothing but categories name becomes weak, and the runtime finds the class by name.
void weaken_category_imports(model_t *model)
{
    GHashTable *optional = job_table(NULL, NULL);
    EACH (class_model_t, cls, model->imports)
        if (is_undefined(cls->import) && !cls->has_subclass &&
            !g_hash_table_contains(model->slot_by_target, cls->import))
            g_hash_table_add(optional, cls->import);
    if (!g_hash_table_size(optional)) return;
    EACH (object_t, object, model->inputs)
        EACH (section_t, section, object->sections)
            EACH_RELOC (reloc, section)
                if (reloc->symbol && reloc->symbol->binding != STB_LOCAL)
                    g_hash_table_remove(optional, resolved(reloc->symbol));
    EACH (object_t, object, model->inputs)
        EACH (symbol_t, symbol, object->symbols)
            if (is_undefined(symbol) && g_hash_table_contains(optional, resolved(symbol)))
                symbol->binding = STB_WEAK;
}
