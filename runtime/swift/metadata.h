// Metadata as this library builds it, and the calls that compiled Swift declarations make.
#pragma once

#include "loader/format/swift/descriptor.h"
#include "runtime/support/lock.h"
#include "runtime/support/memory.h"

#include <objc/runtime.h>
#include <objro/swift.h>

enum { OBJECT_ALIGN_MASK = 7 };

typedef void destroy_t(HeapObject *object);
typedef struct plan plan_t; // see plan.h

// The words before a class's address point.
typedef struct {
    const plan_t *plan; // where Swift keeps its layout string; set last
    destroy_t *destroy;
    const ValueWitnessTable *witnesses;
} class_prefix_t;

_Static_assert(sizeof(class_prefix_t) == SWIFT_CLASS_PREFIX, "see descriptor.h");
_Static_assert(sizeof(ClassMetadata) == SWIFT_CLASS_FIXED, "see descriptor.h");
_Static_assert(offsetof(ClassMetadata, classSize) == SWIFT_CLASS_SIZE_AT, "see descriptor.h");
_Static_assert(offsetof(ClassMetadata, description) == SWIFT_DESCRIPTOR_AT, "see descriptor.h");

static inline class_prefix_t *prefix_of(const ClassMetadata *metadata)
{
    return (class_prefix_t *)metadata - 1;
}

// For a realized class. Swift's own runtime marks one with either of two bits.
static inline bool is_swift_class(const ClassMetadata *metadata)
{
    return LOAD(metadata->data, RELAXED) & (SWIFT_DATA_BIT | 1);
}

// Follows the offset of a name. Unlike rel_follow(), it need not test for null.
static inline const char *text_at(const rel_t *field)
{
    return (const char *)field + *field;
}

static inline const swift_field_t *fields_of(const swift_descriptor_t *type)
{
    return span_items(&type->fields);
}

static inline const swift_descriptor_t *type_of(const swift_field_t *field)
{
    return rel_follow(&field->type);
}

static inline const swift_descriptor_t *superclass_of(const swift_descriptor_t *type)
{
    if (type->kind != SWIFT_CLASS) return NULL;
    return rel_follow(&((const swift_class_descriptor_t *)type)->superclass);
}

// metadata.c. Each builds what it returns on first use.
const Metadata *metadata_of(const swift_descriptor_t *type);
const swift_descriptor_t *descriptor_of(const Metadata *metadata);

// instances.c
HeapObject *allocate_instance(Class cls);

// The second word is Swift's state of completion, always 0: complete.
typedef struct {
    const Metadata *metadata;
    size_t state;
} metadata_response_t;

EXPORT metadata_response_t objro_swift_access_metadata(const swift_descriptor_t *type);
// These return the object. Initializing writes every field, so the memory need not be zeroed.
EXPORT void *objro_swift_initialize(void *object, const swift_class_descriptor_t *cls);
EXPORT void *objro_swift_deinitialize(void *object, const swift_class_descriptor_t *cls);
EXPORT void objro_swift_deallocate(HeapObject *object, const swift_class_descriptor_t *cls);
EXPORT id objro_swift_new(const swift_class_descriptor_t *cls); // for descendants of NSObject
EXPORT void objro_swift_initialize_global(void *variable, const swift_field_t *global);
