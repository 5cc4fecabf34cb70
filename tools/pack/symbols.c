// Finds which definition each of clang's metadata symbols means, by the linker's rules: a strong
// one beats a weak one, and among equals the first wins. All other symbols are the linker's affair.
#include "tools/pack/passes.h"
#include "tools/support/words.h"

typedef enum { WEAK_USE, USE, WEAK_DEFINITION, DEFINITION } strength_t;

static strength_t strength(const symbol_t *symbol)
{
    if (is_undefined(symbol)) return symbol->binding == STB_WEAK ? WEAK_USE : USE;
    return symbol->binding == STB_WEAK ? WEAK_DEFINITION : DEFINITION;
}

static bool is_metadata_global(const symbol_t *symbol)
{
    return symbol->binding != STB_LOCAL && AFTER(symbol->name, "OBJC_", "_OBJC_");
}

static void compete(GHashTable *winners, symbol_t *symbol)
{
    symbol_t *rival = g_hash_table_lookup(winners, symbol->name);
    if (!rival || strength(symbol) > strength(rival))
        g_hash_table_insert(winners, (char *)symbol->name, symbol);
    else if (strength(symbol) == DEFINITION && AFTER(symbol->name, CLASS_SYMBOL_PREFIX))
        symbol->is_duplicate = rival->is_duplicate = true;
}

void resolve_metadata_symbols(const GPtrArray *objects)
{
    GHashTable *winners = job_table(g_str_hash, g_str_equal);
    GPtrArray *all = job_list();
    EACH (object_t, object, objects) {
        EACH (symbol_t, symbol, object->symbols) {
            // clang lets a link keep one slot for each protocol, but every image fills in its own.
            if (symbol->place.section && symbol->place.section->role == ROLE_PROTOCOL_REFS)
                symbol->binding = STB_LOCAL;
            if (!is_metadata_global(symbol)) continue;
            compete(winners, symbol);
            g_ptr_array_add(all, symbol);
        }
    }
    EACH (symbol_t, symbol, all) {
        symbol_t *winner = g_hash_table_lookup(winners, symbol->name);
        if (winner == symbol) continue;
        symbol->winner = winner;
        winner->is_wanted |= is_undefined(symbol);
    }
}

bool is_obsolete_once_packed(const symbol_t *symbol)
{
    if (symbol->unplaced == SHN_ABS)
        return symbol->other == STV_HIDDEN && AFTER(symbol->name, GNU_CLASS_PREFIX);
    return is_undefined(symbol) &&
           AFTER(symbol->name, "OBJC_METACLASS_$_", "_objc_empty_", "objro: ");
}
