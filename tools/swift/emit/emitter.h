// Writes one source file's types and globals as assembly for an ordinary Apple-ABI object.
//
// Local labels are a letter and a type's id: .Ld is its descriptor and .Lm its metadata.
#pragma once

#include "tools/swift/module.h"

typedef struct {
    module_t *module;
    const source_t *source;
    // One for each section, and `records` for the rest.
    GString *thunks, *code, *offsets, *descriptors, *strings, *storage, *names, *constants,
        *class_list, *records;
    GPtrArray *described;    // the types whose descriptors this object holds
    GHashTable *labels;      // their labels, by full name
    GHashTable *name_labels; // by text
    unsigned label_count;
} emitter_t;

#define EMIT(out, ...) g_string_append_printf(out, __VA_ARGS__)

// assembly.c
// Adds a string to `section`, and returns the number of its label, .Ls.
unsigned emit_string(emitter_t *emitter, GString *section, const char *text, size_t length);
void emit_symbol(GString *out, const char *symbol, const char *kind);
// Starts a symbol that other images can name but not replace.
void emit_data_symbol(GString *out, const char *symbol, uint32_t size);

// descriptors.c
// An expression for the type's descriptor, which is emitted later unless another file has it.
const char *descriptor_of(emitter_t *emitter, type_t *type);
void emit_descriptor(emitter_t *emitter, type_t *type);
// A swift_field_t for each, at the label .Lf and the id.
void emit_fields(emitter_t *emitter, const GPtrArray *fields, const char *id);

// code.c
void emit_functions(emitter_t *emitter, type_t *type);
void emit_globals(emitter_t *emitter);

// classes.c
void emit_class_records(emitter_t *emitter, type_t *type);
