// Keeps, for each of libobjro's own classes, the framework's class that replaces it.
#include "runtime/class/replaced.h"

#include "loader/format/hash.h"
#include "loader/format/table.h"

enum { MOST_OWN_CLASSES = 8 };

static const header_t *own_image;
static const class_ro_t *replacements[MOST_OWN_CLASSES]; // in the order of the image's classes
static bool any_replaced;

static const class_ro_t *own_class(uint32_t index)
{
    return span_target(&own_image->classes, index);
}

void replacements_start(const header_t *own)
{
    if (own->classes.count > MOST_OWN_CLASSES) fatal("libobjro has too many classes of its own");
    STORE(own_image, own, RELEASE);
}

static const class_ro_t *class_in_image(const header_t *header, const char *name)
{
    table_probe_t probe = table_probe(&header->tables[TABLE_CLASSES], name_hash(name));
    for (const slot_t *slot; (slot = table_next(&probe));) {
        const class_ro_t *ro = rel_target(&slot->record);
        if (strcmp(rel_target(&ro->name), name) == 0) return ro;
    }
    return NULL;
}

bool replacements_add_image(const header_t *header)
{
    assert_locked(runtime_lock);
    bool found_any = false;
    for (uint32_t i = 0; header != own_image && i < own_image->classes.count; i++) {
        const class_ro_t *ro = class_in_image(header, rel_target(&own_class(i)->name));
        if (!ro || replacements[i]) continue;
        STORE(replacements[i], ro, RELEASE);
        STORE(any_replaced, true, RELEASE);
        found_any = true;
    }
    return found_any;
}

bool any_class_is_replaced(void)
{
    return LOAD(any_replaced, ACQUIRE);
}

bool ro_is_libobjros(const class_ro_t *ro)
{
    const header_t *own = LOAD(own_image, ACQUIRE);
    return own && (uintptr_t)ro - (uintptr_t)own < own->size;
}

const class_ro_t *ro_replacement(const class_ro_t *ro)
{
    if (!any_class_is_replaced() || !ro_is_libobjros(ro)) return ro;
    return replacement_named(rel_target(&ro->name)) ?: ro;
}

const class_ro_t *replacement_named(const char *name)
{
    for (uint32_t i = 0; i < own_image->classes.count; i++)
        if (strcmp(rel_target(&own_class(i)->name), name) == 0)
            return LOAD(replacements[i], ACQUIRE);
    return NULL;
}

bool ro_joins_framework(const class_ro_t *ro)
{
    if (!any_class_is_replaced() || !ro_is_libobjros(ro) || ro_replacement(ro) != ro) return false;
    const class_pair_t *above = class_ref_local(&ro->superclass);
    return above && above->cls.flags & RO_ROOT;
}

bool ro_is_retired(const class_ro_t *ro)
{
    if (!any_class_is_replaced() || !ro_is_libobjros(ro) || ro_joins_framework(ro)) return false;
    const class_pair_t *above = class_ref_local(&ro->superclass);
    return ro_replacement(ro) != ro || (above && ro_replacement(&above->cls) != &above->cls);
}
