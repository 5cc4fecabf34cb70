// Makes, measures and frees a class_rw_ext_t.
#include "runtime/class/ext.h"

#include "runtime/class/method.h"
#include "runtime/class/property_list.h"
#include "runtime/class/trace.h"
#include "runtime/support/arena.h"
#include "runtime/support/memory.h"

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
    ext = arena_take(ARENA_RECORDS, sizeof *ext);
    *ext =
        (class_rw_ext_t){class_ro(cls), .version = first_version(class_ro(cls)), .reason = reason};
    STORE(class_rw(cls)->ro_or_ext, (uintptr_t)ext + 1, RELEASE);
    trace_class("extend", ext->ro, extension_text(reason));
    return ext;
}

size_t ext_size(const class_rw_ext_t *ext)
{
    size_t pointers = ext->categories.capacity + ext->added_methods.capacity +
                      ext->properties.all.capacity + ext->protocols.capacity;
    size_t entries =
        ext->methods.capacity + ext->properties.index.capacity + ext->included.capacity;
    size_t size = sizeof *ext + entries * sizeof(map_entry_t) + pointers * sizeof(void *) +
                  text_size(ext->demangled_name);
    for (uint32_t i = 0; i < ext->added_methods.count; i++) {
        const added_method_t *added = ext->added_methods.items[i];
        size += sizeof *added + text_size(added->description.types);
    }
    for (uint32_t i = 0; i < ext->properties.all.count; i++)
        size += property_size(ext->properties.all.items[i]);
    return size;
}

void ext_free(class_rw_ext_t *ext)
{
    for (uint32_t i = 0; i < ext->added_methods.count; i++) {
        added_method_t *added = ext->added_methods.items[i];
        free(added->description.types);
        arena_give(ARENA_RECORDS, added, sizeof *added);
    }
    for (uint32_t i = 0; i < ext->properties.all.count; i++)
        free(ext->properties.all.items[i]);
    map_clear(&ext->methods);
    map_clear(&ext->properties.index);
    map_clear(&ext->included);
    free(ext->categories.items);
    free(ext->added_methods.items);
    free(ext->properties.all.items);
    free(ext->protocols.items);
    free(ext->demangled_name);
    arena_give(ARENA_RECORDS, ext, sizeof *ext);
}
