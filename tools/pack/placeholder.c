// An object that takes an input's place in a trial link. A linker chooses archive members by
// symbols alone, so the placeholder has the input's globals and little else, and links quickly.
#include "tools/pack/passes.h"

#include <string.h>

enum { STRICTEST_ALIGNMENT = 16 };

object_t *make_placeholder(const object_t *object, const char *tag)
{
    object_t *placeholder = new_object(object->name, object->cpu);
    placeholder->os_abi = object->os_abi;
    // A linker script that keeps the class section keeps the tag.
    section_t *plain = add_section(placeholder, FORMAT_SECTION, SHT_PROGBITS, SHF_ALLOC);
    section_append(plain, tag, strlen(tag) + 1, STRICTEST_ALIGNMENT);
    add_section(placeholder, ".note.GNU-stack", SHT_PROGBITS, 0); // or ld warns of its stack
    section_t *per_thread = NULL;
    // The linker defines __start_NAME and __stop_NAME only if there is such a section.
    EACH (section_t, section, object->sections)
        if (section->flags & SHF_ALLOC && section->role == ROLE_NONE && !strchr(section->name, '.'))
            section_grow(add_section(placeholder, section->name, SHT_PROGBITS, SHF_ALLOC), 1, 1);
    EACH (section_t, section, object->sections)
        if (section->type == LLVM_DEPENDENT_LIBRARIES && section->bytes)
            section_append(add_section(placeholder, section->name, section->type, 0),
                           section->bytes, section->size, 1);

    EACH (symbol_t, symbol, object->symbols) {
        if (symbol->binding == STB_LOCAL || is_obsolete_once_packed(symbol)) continue;
        symbol_t *copy = add_symbol(placeholder, *symbol);
        if (!copy->place.section) continue;
        if (copy->type == STT_TLS && !per_thread) {
            per_thread =
                add_section(placeholder, ".tbss", SHT_NOBITS, SHF_ALLOC | SHF_WRITE | SHF_TLS);
            section_grow(per_thread, STRICTEST_ALIGNMENT, STRICTEST_ALIGNMENT);
        }
        if (copy->type == STT_GNU_IFUNC) copy->type = STT_FUNC;
        copy->place = (place_t){copy->type == STT_TLS ? per_thread : plain, 0};
    }
    return placeholder;
}
