// Swift classes among the packer's inputs, as the Swift front end writes them.
#pragma once

#include "tools/pack/model.h"

bool is_swift_record(place_t record);
// `data` is what the record's data word points at. Returns the class_ro_t that it means.
place_t read_swift_class(model_t *model, class_model_t *cls, place_t record, place_t data);
void put_swift_classes_last(const model_t *model);
