#include "runtime/class/ext.h"

#include "runtime/debug/trace.h"
#include "runtime/support/arena.h"

#include <malloc.h>
#include <stdlib.h>

enum { EXT_BLOCK = 128 };
_Static_assert(sizeof(class_rw_ext_t) <= EXT_BLOCK, "an arena size");

const char *extension_text(extension_t reason)
{
    switch (reason) {
    case EXTENDED_BY_CATEGORY:
        return "a category attached";
    case EXTENDED_BY_METHOD:
        return "a method was added";
    case EXTENDED_BY_PROPERTY:
        return "a property was added";
    case EXTENDED_BY_PROTOCOL:
        return "a protocol was added";
    case EXTENDED_BY_VERSION:
        return "its version was set";
    default:
        return "its Swift name was demangled";
    }
}

class_rw_ext_t *class_extend(Class cls, extension_t reason)
{
    assert_locked(runtime_lock);
    class_rw_ext_t *ext = class_ext(cls);
    if (ext) return ext;
    ext = arena_take(ARENA_CLASSES, EXT_BLOCK);
    *ext = (class_rw_ext_t){class_ro(cls), .reason = reason};
    STORE(class_rw(cls)->ro_or_ext, (uintptr_t)ext + 1, RELEASE);
    trace_class("extend", ext->ro, extension_text(reason));
    return ext;
}

static size_t owning_list_size(const list_t *list)
{
    size_t size = malloc_usable_size(list->items);
    for (uint32_t i = 0; i < list->count; i++)
        size += malloc_usable_size(list->items[i]);
    return size;
}

size_t ext_size(const class_rw_ext_t *ext)
{
    return EXT_BLOCK + malloc_usable_size(ext->methods.entries) +
           malloc_usable_size(ext->categories.items) + owning_list_size(&ext->added_methods) +
           owning_list_size(&ext->properties) + malloc_usable_size(ext->protocols.items) +
           malloc_usable_size(ext->demangled_name);
}

static void free_owning_list(list_t *list)
{
    for (uint32_t i = 0; i < list->count; i++)
        free(list->items[i]);
    free(list->items);
}

void ext_free(class_rw_ext_t *ext)
{
    map_clear(&ext->methods);
    free(ext->categories.items);
    free_owning_list(&ext->added_methods);
    free_owning_list(&ext->properties);
    free(ext->protocols.items);
    free(ext->demangled_name);
    arena_give(ARENA_CLASSES, ext, EXT_BLOCK);
}
