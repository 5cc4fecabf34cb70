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

static guint hash_text(const void *text)
{
    return ((const text_t *)text)->hash;
}

static gboolean equal_texts(const void *a, const void *b)
{
    return g_str_equal(((const text_t *)a)->bytes, ((const text_t *)b)->bytes);
}

text_t *intern(model_t *model, const char *bytes)
{
    text_t key = {.bytes = bytes, .length = strlen(bytes)};
    key.hash = name_hash_bytes(bytes, key.length);
    text_t *text = g_hash_table_lookup(model->text_set, &key);
    if (text) return text;
    text = JOB_NEW(text_t, 1);
    *text = key;
    g_hash_table_add(model->text_set, text);
    g_ptr_array_add(model->texts, text);
    return text;
}

text_t *read_text(model_t *model, place_t place)
{
    place_t start = follow(place, require_pointer(model, place));
    if (start.section->type == SHT_NOBITS) return intern(model, "");
    const char *bytes = (const char *)bytes_at(start, 1);
    if (!memchr(bytes, 0, start.section->size - start.offset))
        fail_record(start, "a string has no end");
    start.section->holds_names = true;
    return intern(model, bytes);
}

text_t *read_optional_text(model_t *model, place_t place)
{
    return read_pointer(model, place).symbol ? read_text(model, place) : NULL;
}

text_t *read_selector_name(model_t *model, place_t place)
{
    text_t *name = read_text(model, place);
    if (name->is_selector) return name;
    const text_t *rival = g_hash_table_lookup(model->selector_by_hash, &name->hash);
    if (rival)
        job_fail("%s: selectors %s and %s have the same hash; rename one",
                 place.section->owner->name, rival->bytes, name->bytes);
    name->is_selector = true;
    g_hash_table_insert(model->selector_by_hash, &name->hash, name);
    g_ptr_array_add(model->selectors, name);
    return name;
}

model_t *new_model(GPtrArray *inputs)
{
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
                       .text_set = job_table(hash_text, equal_texts),
                       .selector_by_hash = job_table(g_int64_hash, g_int64_equal),
                       .class_by_section = job_table(NULL, NULL),
                       .slot_by_target = job_table(NULL, NULL)};
    return model;
}
