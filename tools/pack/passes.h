// The packer's passes. Each is described at the top of its file.
#pragma once

#include "tools/pack/model.h"

// read.c
object_t *read_object(const pack_input_t *input);
// Fills in `relocs`. The reader leaves that undone for clang's records, which are only looked at.
void load_relocs(section_t *section);
void refuse_unsupported_sections(const object_t *object);

// symbols.c
void resolve_metadata_symbols(const GPtrArray *objects);
// Whether a symbol is one that only an unpacked object has a use for.
bool is_obsolete_once_packed(const symbol_t *symbol);

void read_metadata(model_t *model);                  // metadata.c
void fold_categories(model_t *model);                // classes.c
void slide_ivars(model_t *model);                    // classes.c
void place_class_objects(model_t *model);            // variables.c
void place_ivar_offsets(model_t *model);             // variables.c
void place_protocol_slots(model_t *model);           // variables.c
void rewrite_references(model_t *model);             // references.c
void weaken_category_imports(model_t *model);        // references.c
void gather_send_types(model_t *model);              // send_types.c
void merge_literals(model_t *model);                 // literals.c
section_t *add_image(model_t *model);                // image.c
void add_startup(object_t *added, section_t *image); // startup.c
void add_hardening_notes(object_t *added);           // startup.c
void prune(const model_t *model);                    // prune.c
void spread_sends(const model_t *model);             // sends.c

object_t *merge_objects(const model_t *model);                       // merge.c
void separate_objects(const model_t *model);                         // separate.c
object_t *make_placeholder(const object_t *object, const char *tag); // placeholder.c
void decompress(section_t *section);                                 // decompress.c

// write.c
void write_object(const object_t *object, int file);
void write_object_file(const object_t *object, const char *path);
