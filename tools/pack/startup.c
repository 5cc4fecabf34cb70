// The two ways in which the runtime finds an image: a note, and a constructor.
#include "tools/pack/cpu.h"
#include "tools/pack/passes.h"
#include "tools/pack/records.h"

// Users' priorities start at 101.
#define CONSTRUCTOR_SECTION ".init_array.00050"

static void add_note(object_t *object, section_t *image)
{
    enum { NOTE_ALIGNMENT = 4 };
    section_t *note = add_section(object, ".note.objro", SHT_NOTE, SHF_ALLOC);
    Elf64_Nhdr header = {sizeof FORMAT_NOTE_NAME, sizeof(outer_t), FORMAT_NOTE_TYPE};
    section_append(note, &header, sizeof header, NOTE_ALIGNMENT);
    section_append(note, FORMAT_NOTE_NAME, sizeof FORMAT_NOTE_NAME, NOTE_ALIGNMENT);
    uint64_t descriptor = section_grow(note, sizeof(outer_t), NOTE_ALIGNMENT);
    add_reloc(note, (reloc_t){descriptor, section_start(image), 0, object->cpu->relative_32});
}

static void add_constructor(object_t *object, section_t *image)
{
    section_t *code =
        add_section(object, ".text.startup.objro", SHT_PROGBITS, SHF_ALLOC | SHF_EXECINSTR);
    object->cpu->write_call(code, global_symbol(object, FORMAT_CONSTRUCTOR), section_start(image));
    symbol_t *function = add_symbol(object, (symbol_t){.name = "objro_image_constructor",
                                                       .place = {code, 0},
                                                       .size = code->size,
                                                       .type = STT_FUNC});

    section_t *list =
        add_section(object, CONSTRUCTOR_SECTION, SHT_INIT_ARRAY, SHF_ALLOC | SHF_WRITE);
    list->entry_size = WORD;
    add_reloc(list,
              (reloc_t){section_grow(list, WORD, WORD), function, 0, object->cpu->absolute_64});
}

void add_startup(object_t *object, section_t *image)
{
    add_note(object, image);
    add_constructor(object, image);
}
