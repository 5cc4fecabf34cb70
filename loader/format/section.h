// The class section, for its writer and its readers. docs/format.md describes it in prose.
//
// All of it is little-endian and naturally aligned. A packed object holds one header and its
// records, together an "image"; a linked file may hold several, back to back with zeros between.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define FORMAT_SECTION "objro_classes"
#define FORMAT_MAGIC "objro\r\n"              // with its NUL, 8 bytes
#define FORMAT_CONSTRUCTOR "objro_load_image" // void (const header_t *), run by each image
enum { FORMAT_VERSION = 2, FORMAT_ALIGNMENT = 8 };

// An offset from the field's own address to somewhere in the same image; 0 is null.
typedef int32_t rel_t;
// The same, to code or data outside the section. The static linker fills it in, so it means
// nothing in an object file, and readers of files never follow it.
typedef int32_t outer_t;
// A rel_t to a class_pair_t or, with CLASS_REF_IMPORT added, to an import_t.
typedef int32_t class_ref_t;
enum { CLASS_REF_IMPORT = 1 };

typedef struct {
    uint32_t count;
    rel_t items;
} span_t;

// A class of another image.
typedef struct {
    rel_t name;
    outer_t slot; // holds the class's address, or null if it is weak and absent
    uint32_t flags;
} import_t;
enum { IMPORT_WEAK = 1 };

// Lists are sorted by sel. Among equals, the one that wins comes first.
typedef struct objc_method {
    uint64_t sel;
    rel_t types; // never null
    outer_t imp;
} method_t;

typedef struct objc_ivar {
    rel_t name;
    rel_t type;
    outer_t variable; // what compiled code reads: 8 bytes on x86-64, 4 on AArch64
    uint32_t offset;  // the variable's first value
    uint32_t size;
    uint32_t alignment; // log2
} ivar_t;

typedef struct objc_property {
    rel_t name;
    rel_t attributes;
} property_t;

enum {
    // clang's flags.
    RO_META = 0x1,
    RO_ROOT = 0x2,
    RO_HAS_CXX_STRUCTORS = 0x4,
    RO_HIDDEN = 0x10,
    RO_EXCEPTION = 0x20,
    RO_IS_ARC = 0x80,
    RO_HAS_CXX_DTOR_ONLY = 0x100,
    RO_HAS_WEAK_WITHOUT_ARC = 0x200,
    // The packer's.
    RO_FIXED_LAYOUT = 0x10000, // code holds the ivar offsets as constants, so they cannot slide
    // Stored images may have 0x20000 and 0x40000, which readers ignore.
    RO_WRITABLE_OFFSETS = 0x80000, // though fixed, its offset variables are in writable data
    RO_FOR_GNUSTEP = 0x100000,     // a root class that was compiled for libobjc2's meanings
};

typedef struct {
    uint32_t flags;
    uint32_t instance_start;
    uint32_t instance_size; // unrounded
    uint32_t alignment;     // log2, of the strictest of its own ivars
    rel_t name;
    outer_t object;         // the class object, zero-filled
    class_ref_t superclass; // null in a root class and in every metaclass
    rel_t swift;            // swift_class_t; null in an Objective-C class and in every metaclass
    rel_t ivar_layout;      // NUL-terminated, as clang writes it
    rel_t weak_ivar_layout;
    span_t methods;    // method_t
    span_t protocols;  // rel_t to protocol_t; folded categories' first. Empty in a metaclass
    span_t ivars;      // ivar_t
    span_t properties; // property_t; folded categories' first
} class_ro_t;

// A class's lists follow its pair and precede the next, so that first use touches few pages and a
// method's address gives its class.
typedef struct {
    class_ro_t cls, meta;
} class_pair_t;

// In the objects area each class takes its metaclass object and then its class object. Swift
// classes come last, since their class objects are longer and have words before them.
enum { CLASS_OBJECT_SIZE = 40 };

typedef struct {
    outer_t descriptor; // the nominal type descriptor
    rel_t declaration;  // the class as Swift source
} swift_class_t;

// Indexes of the lists that come in an instance and a class form.
enum { SIDE_INSTANCE, SIDE_CLASS, SIDE_COUNT };

// Categories follow all classes, and like them are each followed by their lists.
typedef struct objc_category {
    rel_t name;
    class_ref_t cls;
    uint32_t flags;
    span_t methods[SIDE_COUNT];
    span_t properties[SIDE_COUNT];
    span_t protocols;
} category_t;
enum { CATEGORY_FOLDED = 1 }; // its members are in its class's lists too

typedef struct {
    uint64_t sel;
    rel_t types;
    rel_t extended_types; // with class names; may be null
} protocol_method_t;

typedef struct {
    uint64_t hash; // of the name
    rel_t name;
    uint32_t flags;              // none yet
    span_t protocols;            // rel_t to protocol_t
    span_t required[SIDE_COUNT]; // protocol_method_t, as declared
    span_t optional[SIDE_COUNT];
    span_t properties[SIDE_COUNT];
} protocol_t;

// An @protocol() expression: the runtime stores the protocol's one object in the slot, at load.
typedef struct {
    rel_t protocol;
    outer_t slot;
} protocol_ref_t;

// A table has no slots or a power of two of them, at least one empty. An entry goes in the first
// empty slot at or after `hash & (count - 1)`, wrapping round, in link order.
typedef struct {
    uint32_t hash; // the low half of the name's hash
    rel_t record;  // null in an empty slot
} slot_t;

typedef enum {
    TABLE_CLASSES,    // class_pair_t
    TABLE_PROTOCOLS,  // protocol_t
    TABLE_SELECTORS,  // the name itself
    TABLE_CATEGORIES, // category_t, folded or not, under its class's name
    TABLE_COUNT
} table_kind_t;

typedef struct {
    char magic[8];
    uint32_t version;
    uint32_t size;    // of the whole image; a multiple of FORMAT_ALIGNMENT
    uint32_t machine; // as in the ELF header
    uint32_t selector_count;
    outer_t objects; // the zero-filled area of class objects
    uint32_t objects_size;
    span_t classes;             // rel_t to class_pair_t; records and objects both ascend
    span_t categories;          // rel_t to category_t, in link order; records ascend
    span_t protocols;           // rel_t to protocol_t
    span_t imports;             // import_t
    span_t unfolded_categories; // rel_t to category_t, in link order
    span_t load_classes;        // rel_t to class_pair_t, in link order
    span_t load_categories;     // rel_t to category_t, in link order
    span_t protocol_refs;       // protocol_ref_t
    span_t tables[TABLE_COUNT]; // slot_t
} header_t;

// The code of one source file.
typedef struct {
    outer_t start;
    uint32_t size;
} code_range_t;

// The types that compiled code sends a selector with. The list is sorted by sel. Among equals, the
// first whose code holds the send is the one that applies.
typedef struct {
    uint64_t sel;
    rel_t types; // null if the sends disagree, or if forwarding must not go by them
    rel_t code;  // code_range_t; null for all the rest of the image
} send_t;

// From version 2 on, this follows the header.
typedef struct {
    uint32_t flags;
    span_t sends;     // send_t
    outer_t literals; // wide_literal_t, side by side
    uint32_t literal_count;
} header_tail_t;
enum {
    IMAGE_HAS_UNRECORDED_SENDS = 1, // and those may be tail calls
    IMAGE_HAS_NARROW_LITERALS = 2,  // which are not listed, and whose class may expect wide ones
    IMAGE_HAS_CAST_SENDS = 4,       // calls of a messenger by name, of any selector and types
};

static inline size_t header_size(const header_t *header)
{
    return sizeof *header + (header->version > 1 ? sizeof(header_tail_t) : 0);
}

static inline const header_tail_t *header_tail(const header_t *header)
{
    static const header_tail_t of_version_1 = {.flags = IMAGE_HAS_UNRECORDED_SENDS |
                                                        IMAGE_HAS_NARROW_LITERALS};
    return header->version > 1 ? (const void *)(header + 1) : &of_version_1;
}

// These follow references without checking them: they are for a running or verified image.

// For a reference that is never null.
static inline void *rel_target(const int32_t *field)
{
    return (char *)field + *field;
}

static inline void *rel_follow(const int32_t *field)
{
    return *field ? rel_target(field) : NULL;
}

static inline void *span_items(const span_t *span)
{
    return rel_target(&span->items);
}

// The target of item `index` in a span of rel_t.
static inline void *span_target(const span_t *span, uint32_t index)
{
    return rel_target((const rel_t *)span_items(span) + index);
}

// Loops over the targets of a span of rel_t.
#define SPAN_EACH(type, item, span)                                               \
    for (uint32_t item##_index = 0; item##_index < (span)->count; item##_index++) \
        for (const type *item = span_target(span, item##_index); item; item = NULL)

static inline const import_t *class_ref_import(const class_ref_t *ref)
{
    if (!(*ref & CLASS_REF_IMPORT)) return NULL;
    return (const void *)((const char *)ref + (*ref - CLASS_REF_IMPORT));
}

static inline const class_pair_t *class_ref_local(const class_ref_t *ref)
{
    return *ref & CLASS_REF_IMPORT ? NULL : rel_follow(ref);
}

static inline const char *class_ref_name(const class_ref_t *ref)
{
    if (!*ref) return NULL;
    const import_t *import = class_ref_import(ref);
    return rel_follow(import ? &import->name : &class_ref_local(ref)->cls.name);
}

// How far a class's ivars move to clear its superclass's. The packer applies this for
// superclasses in the same image, and the runtime again for what it then finds.
static inline uint64_t ivar_slide(uint32_t superclass_size, uint32_t start, uint32_t alignment)
{
    if (superclass_size <= start) return 0;
    uint64_t mask = ((uint64_t)1 << alignment) - 1;
    return (superclass_size - start + mask) & ~mask;
}
