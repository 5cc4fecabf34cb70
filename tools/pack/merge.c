// For `objro pack`: merges the rewritten objects and the added one, as `ld -r` would. Doing that
// here needs no linker for the target, and keeps the time linear for any number of sections.
#include "tools/pack/passes.h"

#include <string.h>

enum { JOINED_ALIGNMENT_LIMIT = 4096 };

typedef struct {
    object_t *whole;
    GHashTable *joined;  // name to the section that gathers all of that name
    GHashTable *globals; // name to global_t
} merge_t;

typedef struct {
    symbol_t *symbol;
    const char *file; // that defines it
} global_t;

// Sections that describe an object's code as a whole, such as its branch protection.
static const char *const descriptions[] = {NOTE_GNU_PROPERTY_SECTION_NAME, ".ARM.attributes"};

// A description holds for the merged object only if every input has the same one.
static void keep_common_description(const GPtrArray *inputs, const char *name)
{
    section_t *first = NULL;
    size_t agreeing = 0;
    EACH (object_t, object, inputs) {
        EACH (section_t, section, object->sections) {
            if (section->dropped || !section->bytes || !g_str_equal(section->name, name)) continue;
            if (!first) first = section;
            agreeing += section->size == first->size &&
                        memcmp(section->bytes, first->bytes, first->size) == 0;
            section->dropped = true;
        }
    }
    if (first && agreeing == inputs->len) first->dropped = false;
}

// Linkers expect one section of each kind of unwind or debug information in a file. All others
// stay apart, so that --gc-sections loses nothing.
static bool is_joined(const section_t *section)
{
    if (section->flags & (SHF_GROUP | SHF_LINK_ORDER) || section->group ||
        section->type == SHT_GROUP || section->type == SHT_NOBITS ||
        section->alignment > JOINED_ALIGNMENT_LIMIT)
        return false;
    return !(section->flags & SHF_ALLOC) || g_str_equal(section->name, ".eh_frame");
}

static void join_section(const merge_t *merge, section_t *part)
{
    section_t *whole = g_hash_table_lookup(merge->joined, part->name);
    if (!whole) {
        whole = add_section(merge->whole, part->name, part->type, part->flags);
        whole->entry_size = part->entry_size;
        whole->alignment = part->alignment;
        g_hash_table_insert(merge->joined, (char *)part->name, whole);
    }
    whole->flags |= part->flags & SHF_EXECINSTR;
    // Padding in .eh_frame would end it.
    uint64_t alignment = g_str_equal(part->name, ".eh_frame") ? 1 : part->alignment;
    part->moved = (place_t){whole, section_append(whole, part->bytes, part->size, alignment)};
    EACH_RELOC (reloc, part) {
        reloc->offset += part->moved.offset;
        add_reloc(whole, *reloc);
    }
    if (part->start) part->start->place = part->moved;
}

typedef enum { WEAK_USE, USE, WEAK_DEFINITION, COMMON, DEFINITION } strength_t;

static strength_t strength(const symbol_t *symbol)
{
    if (is_undefined(symbol)) return symbol->binding == STB_WEAK ? WEAK_USE : USE;
    if (symbol->unplaced == SHN_COMMON) return COMMON;
    // The linker keeps the first group of each name, and so must we.
    bool grouped = symbol->place.section && symbol->place.section->group;
    return symbol->binding == STB_GLOBAL && !grouped ? DEFINITION : WEAK_DEFINITION;
}

static G_NORETURN void fail_duplicate(const char *name, const char *first, const char *second)
{
    const char *class_name = strstr(name, "_$_");
    if (g_str_has_prefix(name, "OBJC_") && class_name) {
        class_name += strlen("_$_");
        job_fail("duplicate class %.*s: defined in %s and in %s", (int)strcspn(class_name, "."),
                 class_name, first, second);
    }
    job_fail("duplicate symbol %s: defined in %s and in %s", name, first, second);
}

static uint8_t stricter_visibility(uint8_t a, uint8_t b)
{
    return a == STV_DEFAULT || b == STV_DEFAULT ? MAX(a, b) : MIN(a, b);
}

// Returns the one symbol that stands for all globals of that name.
static symbol_t *merge_global(const merge_t *merge, const symbol_t *incoming, const char *file)
{
    global_t *global = g_hash_table_lookup(merge->globals, incoming->name);
    if (!global) {
        global = JOB_NEW(global_t, 1);
        *global = (global_t){add_symbol(merge->whole, *incoming), file};
        g_hash_table_insert(merge->globals, (char *)incoming->name, global);
        return global->symbol;
    }
    symbol_t *known = global->symbol;
    uint8_t visibility = stricter_visibility(ELF64_ST_VISIBILITY(known->other),
                                             ELF64_ST_VISIBILITY(incoming->other));
    strength_t old = strength(known), new = strength(incoming);
    if (new > old) {
        *known = *incoming;
        global->file = file;
    } else if (new == DEFINITION) {
        fail_duplicate(known->name, global->file, file);
    } else if (new == COMMON && old == COMMON) {
        known->size = MAX(known->size, incoming->size);
        known->place.offset = MAX(known->place.offset, incoming->place.offset); // its alignment
    }
    known->other = known->other - ELF64_ST_VISIBILITY(known->other) + visibility;
    return known;
}

static void merge_object(const merge_t *merge, const object_t *object)
{
    merge->whole->os_abi = MAX(merge->whole->os_abi, object->os_abi);
    EACH (section_t, section, object->sections) {
        if (section->dropped) continue;
        if (section->flags & SHF_COMPRESSED) decompress(section);
        if (is_joined(section))
            join_section(merge, section);
        else
            g_ptr_array_add(merge->whole->sections, section);
    }
    EACH (symbol_t, symbol, object->symbols) {
        symbol->place = final_place(symbol->place);
        if (symbol->binding == STB_LOCAL) {
            if (!is_gone(symbol)) g_ptr_array_add(merge->whole->symbols, symbol);
        } else if (symbol->is_duplicate || (!symbol->dropped && !is_gone(resolved(symbol)))) {
            merge_global(merge, symbol, object->name);
        }
    }
}

// What a symbol of one of the parts is in the merged object.
static symbol_t *merged_symbol(const merge_t *merge, const section_t *user, symbol_t *symbol)
{
    if (!symbol) return NULL;
    if (symbol->binding != STB_LOCAL) {
        const global_t *global = g_hash_table_lookup(merge->globals, symbol->name);
        symbol = global ? global->symbol : NULL;
    }
    if (!symbol || is_gone(symbol)) fail_damaged(user->owner, "reference");
    return symbol;
}

object_t *merge_objects(const model_t *model)
{
    merge_t merge = {new_object("the packed object", model->cpu),
                     job_table(g_str_hash, g_str_equal), job_table(g_str_hash, g_str_equal)};
    for (size_t i = 0; i < G_N_ELEMENTS(descriptions); i++)
        keep_common_description(model->inputs, descriptions[i]);
    EACH (object_t, object, model->inputs)
        merge_object(&merge, object);
    merge_object(&merge, model->added);
    EACH (section_t, section, merge.whole->sections) {
        section->link = final_place((place_t){section->link, 0}).section;
        section->signature = merged_symbol(&merge, section, section->signature);
        EACH_RELOC (reloc, section)
            reloc->symbol = merged_symbol(&merge, section, reloc->symbol);
    }
    return merge.whole;
}
