// Checked reads of clang's records, where a pointer is a relocation. Each fails the job rather than
// read out of bounds.
#pragma once

#include "tools/pack/model.h"

enum { WORD = 8 };

// Fails the job, naming the file and the section.
G_NORETURN void fail_record(place_t record, const char *problem);

static inline place_t field(place_t record, uint64_t offset)
{
    return (place_t){record.section, record.offset + offset};
}

// The one check that every read goes through. It fails the job where it does not hold.
const uint8_t *bytes_at(place_t place, uint64_t size);
// Of 4 or 8 bytes.
uint64_t read_number(place_t place, size_t size);

// These give null, or nowhere, for a null pointer.
pointer_t read_pointer(const model_t *model, place_t place);
place_t read_record(const model_t *model, place_t place);
text_t *read_optional_text(model_t *model, place_t place);

// These refuse a null pointer.
pointer_t require_pointer(const model_t *model, place_t place);
place_t require_record(const model_t *model, place_t place);
text_t *read_text(model_t *model, place_t place);
text_t *read_selector_name(model_t *model, place_t place);

text_t *intern(model_t *model, const char *bytes);
