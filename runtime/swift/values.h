// Making, reading and destroying values, as their descriptors direct.
#pragma once

#include "runtime/swift/metadata.h"

// Whether an Any holds such a value in its own buffer.
static inline bool is_inline(const swift_descriptor_t *type)
{
    return type->size <= SWIFT_ANY_BUFFER && !(type->flags & SWIFT_PINNED);
}

// The field's type, without its outermost `?`.
static inline const swift_descriptor_t *referent_of(const swift_field_t *field)
{
    const swift_descriptor_t *type = type_of(field);
    return type->kind == SWIFT_OPTIONAL ? type_of(fields_of(type)) : type;
}

// enums.c
uint64_t load_unsigned(const void *value, size_t size);
uint32_t case_of(const swift_descriptor_t *type, const void *value);
void store_case(const swift_descriptor_t *type, void *value, uint32_t index);

// strings.c. A string of more than 15 bytes points at `text`, which must then never change.
SwiftString literal_string(const char *text, size_t length);

// values.c
Class objc_class_of(const swift_descriptor_t *type);
// Runs one step. `value` is where its result goes.
void run_step(const swift_step_t *step, char *value);
// Calls `visit` for each step of a field's initial value, with those of other fields spelled out.
typedef void step_visitor_t(const swift_step_t *step, uint32_t offset, void *context);
void visit_steps(const swift_field_t *field, uint32_t offset, step_visitor_t *visit, void *context);

void destroy_value(const swift_descriptor_t *type, void *value);
void destroy_field(const swift_field_t *field, void *value);
void release_native_field(HeapObject *object);
