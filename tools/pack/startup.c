// The two ways in which the runtime finds an image: a note, and a constructor.
#include "loader/format/note.h"
#include "tools/pack/cpu.h"
#include "tools/pack/passes.h"
#include "tools/pack/records.h"

// Users' priorities start at 101.
#define CONSTRUCTOR_SECTION ".init_array.00050"

// Makes the outer_t at `offset` lead to the start of another section.
static void refer(section_t *from, uint64_t offset, section_t *to)
{
    add_reloc(from, (reloc_t){offset, section_start(to), 0, from->owner->cpu->relative_32});
}

static section_t *add_locator(object_t *object, section_t *image, section_t *constructor)
{
    section_t *slot =
        add_section(object, ".data.rel.ro.objro_runtime", SHT_PROGBITS, SHF_ALLOC | SHF_WRITE);
    symbol_t *runtime =
        add_symbol(object, (symbol_t){.name = FORMAT_RUNTIME_SYMBOL, .binding = STB_GLOBAL});
    add_reloc(slot,
              (reloc_t){section_grow(slot, WORD, WORD), runtime, 0, object->cpu->absolute_64});

    section_t *locator = add_section(object, ".rodata.objro_locator", SHT_PROGBITS, SHF_ALLOC);
    section_grow(locator, sizeof(locator_t), _Alignof(locator_t));
    refer(locator, offsetof(locator_t, constructor), constructor);
    refer(locator, offsetof(locator_t, header), image);
    refer(locator, offsetof(locator_t, runtime), slot);
    return locator;
}

static void add_note(object_t *object, section_t *locator, section_t *constructor)
{
    enum { NOTE_ALIGNMENT = 4 };
    section_t *note = add_section(object, ".note.objro", SHT_NOTE, SHF_ALLOC);
    Elf64_Nhdr header = {sizeof FORMAT_NOTE_NAME, sizeof(note_t), NOTE_TO_LOCATOR};
    section_append(note, &header, sizeof header, NOTE_ALIGNMENT);
    section_append(note, FORMAT_NOTE_NAME, sizeof FORMAT_NOTE_NAME, NOTE_ALIGNMENT);
    uint64_t descriptor = section_grow(note, sizeof(note_t), NOTE_ALIGNMENT);
    refer(note, descriptor + offsetof(note_t, locator), locator);
    refer(note, descriptor + offsetof(note_t, constructor), constructor);
}

// Returns the section with its entry in .init_array.
static section_t *add_constructor(object_t *object, section_t *image)
{
    section_t *code =
        add_section(object, ".text.startup.objro", SHT_PROGBITS, SHF_ALLOC | SHF_EXECINSTR);
    symbol_t *load =
        add_symbol(object, (symbol_t){.name = FORMAT_CONSTRUCTOR, .binding = STB_GLOBAL});
    object->cpu->write_call(code, load, section_start(image));
    symbol_t *function = add_symbol(object, (symbol_t){.name = "objro_image_constructor",
                                                       .place = {code, 0},
                                                       .size = code->size,
                                                       .type = STT_FUNC});

    section_t *list =
        add_section(object, CONSTRUCTOR_SECTION, SHT_INIT_ARRAY, SHF_ALLOC | SHF_WRITE);
    list->entry_size = WORD;
    add_reloc(list,
              (reloc_t){section_grow(list, WORD, WORD), function, 0, object->cpu->absolute_64});
    return list;
}

void add_startup(object_t *object, section_t *image)
{
    section_t *constructor = add_constructor(object, image);
    add_note(object, add_locator(object, image, constructor), constructor);
}

// A linker marks its output as hardened only if every object is marked. The one function in ours
// starts with a landing pad and makes no call, so it suits every kind of branch protection.
void add_hardening_notes(object_t *object)
{
    add_section(object, ".note.GNU-stack", SHT_PROGBITS, 0);
    const struct {
        Elf64_Nhdr header;
        char name[sizeof ELF_NOTE_GNU];
        uint32_t type, size, features, padding;
    } note = {{sizeof ELF_NOTE_GNU, 4 * sizeof(uint32_t), NT_GNU_PROPERTY_TYPE_0},
              ELF_NOTE_GNU,
              object->cpu->feature_property,
              sizeof note.features,
              object->cpu->features,
              0};
    section_append(add_section(object, NOTE_GNU_PROPERTY_SECTION_NAME, SHT_NOTE, SHF_ALLOC), &note,
                   sizeof note, WORD);
}
