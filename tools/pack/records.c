// Checked reads of clang's records, and the set of their strings.
#include "tools/pack/records.h"

#include "loader/format/hash.h"
#include "tools/pack/cpu.h"

#include <stdlib.h>

void fail_record(place_t record, const char *problem)
{
    job_fail("%s: bad Objective-C metadata in section %s: %s", record.section->file,
             record.section->name, problem);
}

uint8_t *bytes_at(place_t place, uint64_t size)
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
    uint64_t left = ((const reloc_t *)a)->offset, right = ((const reloc_t *)b)->offset;
    return (left > right) - (left < right);
}

static void sort_relocs(section_t *section)
{
    section->has_sorted_relocs = true;
    for (size_t i = 1; i < section->reloc_count; i++) {
        if (section->relocs[i - 1].offset <= section->relocs[i].offset) continue;
        qsort(section->relocs, section->reloc_count, sizeof(reloc_t), compare_relocs);
        return;
    }
}

const reloc_t *reloc_at(place_t place)
{
    section_t *section = place.section;
    if (!section->relocs) return NULL;
    if (!section->has_sorted_relocs) sort_relocs(section);
    reloc_t key = {.offset = place.offset};
    return bsearch(&key, section->relocs, section->reloc_count, sizeof key, compare_relocs);
}

const reloc_t *read_pointer(const model_t *model, place_t place)
{
    bytes_at(place, WORD);
    const reloc_t *reloc = reloc_at(place);
    if (reloc ? reloc->type != model->cpu->absolute_64 || !reloc->symbol : read_number(place, WORD))
        fail_record(place, "a field is not a pointer");
    return reloc;
}

const reloc_t *require_pointer(const model_t *model, place_t place)
{
    const reloc_t *reloc = read_pointer(model, place);
    if (!reloc) fail_record(place, "a pointer is null");
    return reloc;
}

static place_t follow(place_t from, const reloc_t *pointer)
{
    place_t place = reloc_place(pointer);
    if (!place.section)
        job_fail("%s: its metadata needs %s, which no input defines", from.section->file,
                 pointer->symbol->name);
    return place;
}

place_t require_record(const model_t *model, place_t place)
{
    place_t record = follow(place, require_pointer(model, place));
    if (record.section->role != ROLE_RECORD)
        job_fail("%s: has Objective-C metadata among other data; compile it with objro-cc, or "
                 "with -fdata-sections",
                 place.section->file);
    return record;
}

place_t read_record(const model_t *model, place_t place)
{
    return read_pointer(model, place) ? require_record(model, place) : (place_t){0};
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
    // A copy, since the passes change sections in place.
    text = job_allocate(1, sizeof key + key.length + 1);
    key.bytes = memcpy(text + 1, bytes, key.length);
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
    return read_pointer(model, place) ? read_text(model, place) : NULL;
}

text_t *read_selector_name(model_t *model, place_t place)
{
    text_t *name = read_text(model, place);
    if (name->is_selector) return name;
    const text_t *rival = g_hash_table_lookup(model->selector_by_hash, &name->hash);
    if (rival)
        job_fail("%s: selectors %s and %s have the same hash; rename one", place.section->file,
                 rival->bytes, name->bytes);
    name->is_selector = true;
    g_hash_table_insert(model->selector_by_hash, &name->hash, name);
    g_ptr_array_add(model->selectors, name);
    return name;
}

model_t *new_model(const cpu_t *cpu)
{
    model_t *model = JOB_NEW(model_t, 1);
    *model = (model_t){.cpu = cpu,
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
