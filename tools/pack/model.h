// The classes, categories, protocols and selectors of the packer's inputs.
//
// An `at` is an offset in the class section, known once the record is laid out.
#pragma once

#include "loader/format/section.h"
#include "tools/pack/object.h"

#define CLASS_SYMBOL_PREFIX "OBJC_CLASS_$_"
#define GNU_CLASS_PREFIX "__objc_class_name_"

enum { ALIGNMENT_LOG_LIMIT = 28 };

// One for each distinct string.
typedef struct {
    const char *bytes;
    size_t length;
    uint64_t hash;
    uint32_t at;
    bool is_selector, shares_hash;
} text_t;

typedef struct {
    uint32_t hash;   // the low half
    uint32_t number; // its place in the list of texts, from 1; 0 in an empty slot
} text_slot_t;

// A pointer in one of clang's records.
typedef struct {
    symbol_t *symbol; // as resolved; null in a null pointer
    int64_t addend;
} pointer_t;

static inline place_t pointer_place(pointer_t pointer)
{
    return reloc_place(&(reloc_t){.symbol = pointer.symbol, .addend = pointer.addend});
}

typedef struct {
    text_t *name, *types;
    text_t *extended_types; // in a protocol
    pointer_t imp;          // elsewhere
} method_model_t;

typedef struct {
    text_t *name, *attributes;
} property_model_t;

typedef struct {
    text_t *name, *type;
    place_t variable;
    uint32_t offset, size, alignment;
} ivar_model_t;

// What a class or a category adds; or the required part of a protocol. None is null.
typedef struct {
    GArray *methods[SIDE_COUNT];    // method_model_t
    GArray *properties[SIDE_COUNT]; // property_model_t
    GArray *protocols;              // protocol_model_t *
} members_t;

typedef struct {
    text_t *name;
    members_t members;
    GArray *optional[SIDE_COUNT]; // method_model_t
    place_t slot;                 // what @protocol() reads; nowhere if no code does
    uint32_t at;
    int height; // of its longest chain of adoptions; 0 until it has been read
} protocol_model_t;

typedef struct {
    place_t record; // clang's class object; its whole section moves to the objects area
    uint32_t flags, instance_start, instance_size;
    text_t *ivar_layout, *weak_ivar_layout;
} class_side_t;

typedef struct {
    place_t descriptor;
    text_t *declaration;
    uint32_t object_size; // with the words before its address point
} swift_model_t;

// A class of this image, or an import.
typedef struct class_model {
    text_t *name;
    uint32_t at;
    symbol_t *import; // the rest is for a class of this image

    struct class_model *superclass;
    class_side_t sides[SIDE_COUNT];
    members_t members;
    GArray *ivars;        // ivar_model_t
    uint32_t alignment;   // log2
    GPtrArray *folded;    // category_model_t, in link order; may be null
    swift_model_t *swift; // null in an Objective-C class
    bool has_loading_category, has_subclass;
    enum { UNSLID, SLIDING, SLID } progress;
} class_model_t;

typedef struct {
    text_t *name;
    class_model_t *cls;
    members_t members;
    uint32_t at;
    bool is_folded;
} category_model_t;

typedef struct {
    protocol_model_t *protocol;
    place_t slot;
} protocol_ref_model_t;

// The code of one input.
typedef struct {
    section_t *section; // null if the class section may not refer to any
    bool has_more;      // in other sections
    uint32_t at;
} code_model_t;

typedef struct {
    uint64_t sel;
    text_t *types;      // may be null
    code_model_t *code; // may be null
} send_model_t;

// Lists are in link order.
typedef struct {
    const cpu_t *cpu;
    GPtrArray *inputs;                           // object_t
    object_t *added;                             // holds all that the packer makes
    GPtrArray *texts, *selectors;                // text_t
    GPtrArray *classes, *load_classes, *imports; // class_model_t
    GPtrArray *categories, *load_categories;     // category_model_t
    GPtrArray *protocols;                        // protocol_model_t
    GArray *protocol_refs;                       // protocol_ref_model_t
    GArray *sends;                               // send_model_t, sorted
    uint32_t flags;                              // as in header_tail_t
    section_t *literals;                         // the wide ones
    text_slot_t *text_slots;
    size_t text_slot_count;       // a power of two
    GHashTable *class_by_section; // the section of a class's or a metaclass's record
    section_t *objects;           // the zero-filled area
    section_t *slots;             // addresses of classes, for the dynamic linker to fill in
    GHashTable *slot_by_target;
} model_t;

model_t *new_model(GPtrArray *inputs); // in records.c

// In references.c. A relocation that puts a class's address in the word at `offset`. It names a
// symbol only if the class is another image's.
reloc_t class_pointer(const model_t *model, uint64_t offset, pointer_t target);
// The one slot that holds the address of that class.
place_t class_slot(model_t *model, pointer_t target);
