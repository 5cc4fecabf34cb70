// Gathers the types that the image's code sends each selector with.
//
// Mostly the files agree, and one record serves the image. Where they do not, a file gets a record
// for its own code.
#include "loader/format/facts.h"
#include "loader/format/hash.h"
#include "tools/pack/passes.h"
#include "tools/pack/records.h"

#include <string.h>

// One file's use of a selector.
typedef struct {
    uint64_t sel;
    const char *types; // empty if they are unknown
    const object_t *object;
} selector_use_t;

// The selectors that the object's code loads. make_selectors_constant() has put them in its bytes.
static GPtrArray *loaded_selectors(const object_t *object)
{
    GPtrArray *all = job_list();
    EACH (section_t, section, object->sections)
        for (place_t slot = {section, 0};
             section->role == ROLE_SELECTOR_REFS && slot.offset < section->size;
             slot.offset += WORD)
            g_ptr_array_add(all, (void *)read_number(slot, WORD));
    return all;
}

static bool loads_selectors(const object_t *object)
{
    EACH (section_t, section, object->sections)
        if (section->role == ROLE_SELECTOR_REFS) return true;
    return false;
}

// The plug-in also lists sends that clang then makes into calls, such as that of +alloc.
static void add_recorded(model_t *model, GArray *uses, GHashTable *recorded, const object_t *object)
{
    GHashTable *loaded = job_table(NULL, NULL);
    const GPtrArray *selectors = loaded_selectors(object);
    EACH (void, sel, selectors)
        g_hash_table_add(loaded, sel);
    for (guint i = 0; i < object->send_facts->len; i += SEND_FACT_WIDTH) {
        char **row = (char **)object->send_facts->pdata + i;
        if (g_str_equal(row[0], FACT_ANY_SELECTOR)) model->flags |= IMAGE_HAS_CAST_SENDS;
        selector_use_t use = {name_hash(row[0]), row[1], object};
        if (!g_hash_table_contains(loaded, (void *)use.sel)) continue;
        g_array_append_val(uses, use);
        g_hash_table_add(recorded, (void *)use.sel);
    }
}

// A file without facts must not be taken for its neighbour that has them.
static void add_unrecorded(GArray *uses, GHashTable *recorded, const object_t *object)
{
    const GPtrArray *selectors = loaded_selectors(object);
    EACH (void, sel, selectors)
        if (g_hash_table_contains(recorded, sel))
            g_array_append_val(uses, ((selector_use_t){(uint64_t)sel, "", object}));
}

static int compare_uses(const void *a, const void *b)
{
    uint64_t left = ((const selector_use_t *)a)->sel, right = ((const selector_use_t *)b)->sel;
    return (left > right) - (left < right);
}

// What two sets of sends have in common. `known` is null for none at all.
static const char *agree(const char *known, const char *types)
{
    return !known || strcmp(known, types) == 0 ? types : "";
}

// The object's main section of code, if it has methods: referring to any other could keep the
// linker from dropping it.
static code_model_t *find_code(const object_t *object)
{
    code_model_t *code = JOB_NEW(code_model_t, 1);
    EACH (symbol_t, symbol, object->symbols)
        if (symbol->type == STT_FUNC && symbol->name[0] && strchr("+-", symbol->name[0]) &&
            symbol->binding == STB_LOCAL && symbol->place.section &&
            !symbol->place.section->group && g_str_equal(symbol->place.section->name, ".text"))
            code->section = symbol->place.section;
    EACH (section_t, section, object->sections)
        code->has_more |=
            section->flags & SHF_EXECINSTR && section->size && section != code->section;
    return code;
}

static void add_send(model_t *model, uint64_t sel, const char *types, code_model_t *code)
{
    send_model_t send = {sel, *types ? intern(model, types) : NULL, code};
    g_array_append_val(model->sends, send);
}

// The uses are all of one selector, and each file's are together.
static void add_disputed_sends(model_t *model, GHashTable *code_by_object,
                               const selector_use_t *first, const selector_use_t *end)
{
    const char *elsewhere = NULL;
    for (const selector_use_t *use = first; use < end;) {
        const object_t *object = use->object;
        const char *types = NULL;
        for (; use < end && use->object == object; use++)
            types = agree(types, use->types);
        code_model_t *code = g_hash_table_lookup(code_by_object, object);
        if (!code) g_hash_table_insert(code_by_object, (void *)object, code = find_code(object));
        if (code->section) add_send(model, first->sel, types, code);
        if (!code->section || code->has_more) elsewhere = agree(elsewhere, types);
    }
    add_send(model, first->sel, elsewhere ?: "", NULL);

    // These apply to no send. They are for listing all the types that a name has.
    GHashTable *listed = job_table(g_str_hash, g_str_equal);
    for (const selector_use_t *use = first; use < end; use++)
        if (*use->types && g_hash_table_add(listed, (char *)use->types))
            add_send(model, first->sel, use->types, NULL);
}

void gather_send_types(model_t *model)
{
    GArray *uses = job_array(sizeof(selector_use_t));
    GHashTable *recorded = job_table(NULL, NULL), *code_by_object = job_table(NULL, NULL);
    EACH (object_t, object, model->inputs)
        if (object->send_facts) add_recorded(model, uses, recorded, object);
    EACH (object_t, object, model->inputs) {
        if (object->send_facts || !loads_selectors(object)) continue;
        model->flags |= IMAGE_HAS_UNRECORDED_SENDS;
        if (uses->len) add_unrecorded(uses, recorded, object);
    }
    g_array_sort(uses, compare_uses); // stable
    const selector_use_t *all = (const void *)uses->data;
    for (guint first = 0, next = 0; first < uses->len; first = next) {
        bool differ = false;
        for (; next < uses->len && all[next].sel == all[first].sel; next++)
            differ |= strcmp(all[next].types, all[first].types) != 0;
        if (differ)
            add_disputed_sends(model, code_by_object, all + first, all + next);
        else
            add_send(model, all[first].sel, all[first].types, NULL);
    }
}
