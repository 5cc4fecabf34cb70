// What the compiler has noted in an object beside clang's records.
#pragma once

#include "tools/pack/model.h"

// Fills in the object's own fields for them, and exports the classes of a file for GNUstep.
void read_facts(object_t *object);

// Each corrects what has just been read from `object`.
void correct_class(model_t *model, const object_t *object, class_model_t *cls);
void correct_category(model_t *model, const object_t *object, const category_model_t *category);
void correct_protocol(model_t *model, const object_t *object, const protocol_model_t *protocol);
