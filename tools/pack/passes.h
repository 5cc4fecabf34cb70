// The packer's passes. Each is described at the top of its file.
#pragma once

#include "tools/pack/model.h"
#include "tools/pack/pack.h"

object_t *merge_inputs(const pack_request_t *request);      // merge.c
model_t *read_metadata(const object_t *object);             // metadata.c
void fold_categories(model_t *model);                       // classes.c
void slide_ivars(model_t *model);                           // classes.c
void recover_alignment(class_model_t *cls);                 // alignment.c
void place_class_objects(object_t *object, model_t *model); // classes.c
void rewrite_references(object_t *object, model_t *model);  // references.c
section_t *add_image(object_t *object, model_t *model);     // image.c
void add_startup(object_t *object, section_t *image);       // startup.c
void prune(object_t *object, const model_t *model);         // prune.c
void write_object(const object_t *object, int file);        // write.c
