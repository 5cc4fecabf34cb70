// What the Swift front end tells libobjro-swift about each type.
//
// These records are read-only and hold only relative offsets, so they cost nothing at load. The
// library builds a type's metadata from its descriptor on first use, in zero-filled storage.
#pragma once

#include "loader/format/section.h"

enum { SWIFT_DESCRIPTOR_VERSION = 2 };

typedef enum {
    SWIFT_SIGNED,
    SWIFT_UNSIGNED,
    SWIFT_FLOAT,
    SWIFT_BOOL,
    SWIFT_STRING, // or Character
    SWIFT_COLLECTION,
    SWIFT_FUNCTION,
    SWIFT_ANY,
    SWIFT_ANY_OBJECT,
    SWIFT_OBJC_CLASS,
    SWIFT_TUPLE,
    SWIFT_OPTIONAL,
    SWIFT_STRUCT,
    SWIFT_ENUM,
    SWIFT_CLASS,
} swift_kind_t;

typedef enum { SWIFT_STRONG, SWIFT_WEAK, SWIFT_UNOWNED, SWIFT_UNMANAGED } swift_ownership_t;

// A type's extra inhabitants, the bit patterns that are no value of it. Number n is the integer
// `first + (n << shift)`, in the `size` bytes at `offset`.
typedef struct {
    uint32_t count, offset, first;
    uint16_t size, shift;
} swift_spare_t;

enum {
    SWIFT_NEEDS_DESTROY = 1,
    SWIFT_PINNED = 2,       // the runtime knows a value's address, so it cannot be moved
    SWIFT_COUNTED = 4,      // a class with Swift's count word, not a descendant of NSObject
    SWIFT_CONSTRUCTIBLE = 8 // every field has an initial value
};

typedef struct objro_swift_descriptor {
    uint8_t version, kind, flags, alignment;
    uint32_t size; // of a value; for a class, of a reference
    swift_spare_t spare;
    rel_t name;       // as Swift prints it, with modules
    outer_t metadata; // its address point
    span_t fields;    // swift_field_t. An enum's are its cases, the one with a payload first
} swift_descriptor_t;

typedef struct {
    swift_descriptor_t type;
    outer_t superclass;      // a descriptor; null if the superclass is not declared in Swift
    outer_t destroy;         // `__deallocating_deinit`
    outer_t allocating_init; // null unless constructible
    uint32_t instance_size;
    uint32_t class_size;
    uint32_t field_vector; // where its field offsets start, in words from the address point
    uint32_t init_slot;    // likewise, the vtable entry of the allocating init
    uint32_t reserved;
} swift_class_descriptor_t;

typedef struct {
    rel_t name;   // empty for a tuple's element with no label
    outer_t type; // a descriptor; null for a case with no payload
    uint32_t offset;
    uint32_t ownership;
    span_t initial; // swift_step_t: how to make its first value in zeroed memory
} swift_field_t;

typedef enum {
    STEP_BYTES,    // the low `count` bytes of `bits`
    STEP_STRING,   // the literal of `count` bytes at `operand`
    STEP_CASE,     // case number `count` of the enum `operand`
    STEP_OBJECT,   // a new instance of the class `operand`
    STEP_FIELD,    // the initial value of field number `count` of the struct `operand`
    STEP_FIELDS,   // those of all its fields
    STEP_METADATA, // the metadata of `operand`
} swift_step_kind_t;

typedef struct {
    uint32_t kind, offset, count;
    outer_t operand;
    uint64_t bits;
} swift_step_t;

// A type's address point is the place in its metadata that pointers to the metadata point at.
// These are the bytes before a class's address point, and those from it to its members.
enum { SWIFT_CLASS_PREFIX = 24, SWIFT_CLASS_FIXED = 80 };
// The same for other types. Before: a value witness table, the descriptor and a pointer to the
// table. After: a kind, two words, and room for each field.
enum { SWIFT_VALUE_PREFIX = 104, SWIFT_VALUE_FIXED = 24, SWIFT_VALUE_PER_FIELD = 16 };

// The first word of a class's prefix is null until its metadata is built, and then points at the
// class's plan (runtime/swift/plan.h). At this offset in the plan is the prototype: a finished
// instance that generated code copies. It lacks the header, and what STEP_OBJECT and STEP_METADATA
// store.
enum { SWIFT_PROTOTYPE_AT = 48 };

// Until it is packed, a class object is its prefix and fixed part, and then the address of its
// declaration. The packer reads these offsets from the address point.
enum { SWIFT_DATA_BIT = 2, SWIFT_CLASS_SIZE_AT = 56, SWIFT_DESCRIPTOR_AT = 64 };
enum { SWIFT_UNPACKED_CLASS_SIZE = SWIFT_CLASS_PREFIX + SWIFT_CLASS_FIXED + 8 };

enum { SWIFT_OBJECT_HEADER = 16, SWIFT_ANY_BUFFER = 24 };
