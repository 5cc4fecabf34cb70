// Checked reads of clang's records, and the set of their strings.
#include "tools/pack/records.h"

#include "loader/format/hash.h"
#include "tools/pack/cpu.h"

#include <stdlib.h>

void fail_record(place_t record, const char *problem)
{
    job_fail("%s: bad Objective-C metadata in section %s: %s", record.section->owner->name,
             record.section->name, problem);
}

const uint8_t *bytes_at(place_t place, uint64_t size)
{
    const section_t *section = place.section;
    if (!section->bytes || place.offset > section->size || size > section->size - place.offset)
        fail_record(place, "a record runs past its end");
    return place.section->bytes + place.offset;
}

uint64_t read_number(place_t place, size_t size)
{
    uint64_t number = 0;
    if (place.section->type != SHT_NOBITS) memcpy(&number, bytes_at(place, size), size);
    return number;
}

static int compare_relocs(const void *a, const void *b)
{
    uint64_t left = ((const file_reloc_t *)a)->r_offset,
             right = ((const file_reloc_t *)b)->r_offset;
    return (left > right) - (left < right);
}

static void sort_relocs(section_t *section)
{
    section->has_sorted_relocs = true;
    const file_reloc_t *relocs = section->file_relocs;
    for (size_t i = 1; i < section->reloc_count; i++) {
        if (relocs[i - 1].r_offset <= relocs[i].r_offset) continue;
        void *copy = job_own(g_memdup2(relocs, section->reloc_count * sizeof *relocs), g_free);
        qsort(copy, section->reloc_count, sizeof *relocs, compare_relocs);
        section->file_relocs = copy;
        return;
    }
}

// The input's relocation at that place, or null.
static const file_reloc_t *find_reloc(place_t place)
{
    section_t *section = place.section;
    if (!section->file_relocs) return NULL;
    if (!section->has_sorted_relocs) sort_relocs(section);
    // Most words of a record are pointers, so the one for word N is seldom far before entry N.
    const file_reloc_t *relocs = section->file_relocs;
    size_t guess = place.offset / WORD;
    for (size_t i = guess - MIN(guess, 1); i <= guess && i < section->reloc_count; i++)
        if (relocs[i].r_offset == place.offset) return &relocs[i];
    Elf64_Rela key = {.r_offset = place.offset};
    return bsearch(&key, relocs, section->reloc_count, sizeof key, compare_relocs);
}

pointer_t read_pointer(const model_t *model, place_t place)
{
    bytes_at(place, WORD);
    const file_reloc_t *found = find_reloc(place);
    if (!found && !read_number(place, WORD)) return (pointer_t){0};
    reloc_t reloc = {0};
    if (found) reloc = decode_reloc(place.section, found - place.section->file_relocs);
    if (reloc.type != model->cpu->absolute_64 || !reloc.symbol)
        fail_record(place, "a field is not a pointer");
    return (pointer_t){resolved(reloc.symbol), reloc.addend};
}

pointer_t require_pointer(const model_t *model, place_t place)
{
    pointer_t pointer = read_pointer(model, place);
    if (!pointer.symbol) fail_record(place, "a pointer is null");
    return pointer;
}

static place_t follow(place_t from, pointer_t pointer)
{
    place_t place = pointer_place(pointer);
    if (!place.section)
        job_fail("%s: its metadata needs %s, which no input defines", from.section->owner->name,
                 pointer.symbol->name);
    return place;
}

place_t require_record(const model_t *model, place_t place)
{
    place_t record = follow(place, require_pointer(model, place));
    if (record.section->role != ROLE_RECORD)
        job_fail("%s: has Objective-C metadata among other data; compile it with objro-cc, or "
                 "with -fdata-sections",
                 place.section->owner->name);
    return record;
}

place_t read_record(const model_t *model, place_t place)
{
    return read_pointer(model, place).symbol ? require_record(model, place) : (place_t){0};
}

// Texts are found by hash in a table of their own. It is the packer's busiest, and a GHashTable
// would take three more cache misses for each look-up.
static text_slot_t *first_slot(const model_t *model, uint64_t hash)
{
    return &model->text_slots[hash & (model->text_slot_count - 1)];
}

static text_slot_t *next_slot(const model_t *model, const text_slot_t *slot)
{
    return first_slot(model, slot - model->text_slots + 1);
}

static void grow_text_table(model_t *model)
{
    const text_slot_t *old = model->text_slots, *end = old + model->text_slot_count;
    model->text_slot_count *= 4;
    model->text_slots = JOB_NEW(text_slot_t, model->text_slot_count);
    for (; old < end; old++) {
        if (!old->number) continue;
        text_slot_t *slot = first_slot(model, old->hash);
        while (slot->number)
            slot = next_slot(model, slot);
        *slot = *old;
    }
}

static text_t *intern_bytes(model_t *model, const char *bytes, size_t length)
{
    if (model->texts->len >= model->text_slot_count / 2) grow_text_table(model);
    uint64_t hash = name_hash_bytes(bytes, length);
    text_t *namesake = NULL;
    text_slot_t *slot = first_slot(model, hash);
    for (; slot->number; slot = next_slot(model, slot)) {
        text_t *text = slot->hash == (uint32_t)hash ? model->texts->pdata[slot->number - 1] : NULL;
        if (!text || text->hash != hash) continue;
        if (text->length == length && memcmp(text->bytes, bytes, length) == 0) return text;
        namesake = text;
    }
    text_t *text = JOB_NEW(text_t, 1);
    *text = (text_t){.bytes = bytes, .length = length, .hash = hash, .shares_hash = namesake};
    if (namesake) namesake->shares_hash = true;
    g_ptr_array_add(model->texts, text);
    *slot = (text_slot_t){hash, model->texts->len};
    return text;
}

text_t *intern(model_t *model, const char *bytes)
{
    return intern_bytes(model, bytes, strlen(bytes));
}

text_t *read_text(model_t *model, place_t place)
{
    place_t start = follow(place, require_pointer(model, place));
    if (start.section->type == SHT_NOBITS) return intern(model, "");
    const char *bytes = (const char *)bytes_at(start, 1);
    const char *end = memchr(bytes, 0, start.section->size - start.offset);
    if (!end) fail_record(start, "a string has no end");
    start.section->holds_names = true;
    return intern_bytes(model, bytes, end - bytes);
}

text_t *read_optional_text(model_t *model, place_t place)
{
    return read_pointer(model, place).symbol ? read_text(model, place) : NULL;
}

static void refuse_collision(const model_t *model, const text_t *name, const object_t *object)
{
    for (const text_slot_t *slot = first_slot(model, name->hash); slot->number;
         slot = next_slot(model, slot)) {
        const text_t *rival = model->texts->pdata[slot->number - 1];
        if (rival->is_selector && rival->hash == name->hash)
            job_fail("%s: selectors %s and %s have the same hash; rename one", object->name,
                     rival->bytes, name->bytes);
    }
}

text_t *read_selector_name(model_t *model, place_t place)
{
    text_t *name = read_text(model, place);
    if (name->is_selector) return name;
    if (name->shares_hash) refuse_collision(model, name, place.section->owner);
    name->is_selector = true;
    g_ptr_array_add(model->selectors, name);
    return name;
}

model_t *new_model(GPtrArray *inputs)
{
    enum { FIRST_SLOT_COUNT = 1024 };
    const cpu_t *cpu = ((object_t *)inputs->pdata[0])->cpu;
    model_t *model = JOB_NEW(model_t, 1);
    *model = (model_t){.cpu = cpu,
                       .inputs = inputs,
                       .added = new_object("the class section's object", cpu),
                       .texts = job_list(),
                       .selectors = job_list(),
                       .classes = job_list(),
                       .load_classes = job_list(),
                       .imports = job_list(),
                       .categories = job_list(),
                       .load_categories = job_list(),
                       .protocols = job_list(),
                       .protocol_refs = job_array(sizeof(protocol_ref_model_t)),
                       .sends = job_array(sizeof(send_model_t)),
                       .text_slots = JOB_NEW(text_slot_t, FIRST_SLOT_COUNT),
                       .text_slot_count = FIRST_SLOT_COUNT,
                       .class_by_section = job_table(NULL, NULL),
                       .slot_by_target = job_table(NULL, NULL)};
    return model;
}
