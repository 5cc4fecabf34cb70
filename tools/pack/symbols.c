// Resolving global symbols among the packer's inputs.
#include "tools/pack/symbols.h"

#include <string.h>

typedef enum { WEAK_USE, USE, WEAK_DEFINITION, COMMON, DEFINITION } strength_t;

static strength_t strength(const symbol_t *symbol)
{
    if (is_undefined(symbol)) return symbol->binding == STB_WEAK ? WEAK_USE : USE;
    if (symbol->unplaced == SHN_COMMON) return COMMON;
    // The linker keeps the first group of each name, and so must we.
    bool grouped = symbol->place.section && symbol->place.section->group;
    return symbol->binding == STB_GLOBAL && !grouped ? DEFINITION : WEAK_DEFINITION;
}

static G_NORETURN void fail_duplicate(const symbol_t *first, const symbol_t *second)
{
    const char *class_name = strstr(first->name, "_$_");
    if (g_str_has_prefix(first->name, "OBJC_") && class_name) {
        class_name += strlen("_$_");
        job_fail("duplicate class %.*s: defined in %s and in %s", (int)strcspn(class_name, "."),
                 class_name, first->file, second->file);
    }
    job_fail("duplicate symbol %s: defined in %s and in %s", first->name, first->file,
             second->file);
}

static uint8_t stricter_visibility(uint8_t a, uint8_t b)
{
    return a == STV_DEFAULT || b == STV_DEFAULT ? MAX(a, b) : MIN(a, b);
}

symbol_t *merge_global(object_t *object, const symbol_t *incoming)
{
    symbol_t *known = g_hash_table_lookup(object->globals, incoming->name);
    if (!known) return add_symbol(object, *incoming);

    uint8_t visibility = stricter_visibility(ELF64_ST_VISIBILITY(known->other),
                                             ELF64_ST_VISIBILITY(incoming->other));
    strength_t old = strength(known), new = strength(incoming);
    if (new > old) {
        *known = *incoming;
    } else if (new == DEFINITION) {
        fail_duplicate(known, incoming);
    } else if (new == COMMON && old == COMMON) {
        known->size = MAX(known->size, incoming->size);
        known->place.offset = MAX(known->place.offset, incoming->place.offset); // its alignment
    }
    known->other = known->other - ELF64_ST_VISIBILITY(known->other) + visibility;
    return known;
}
