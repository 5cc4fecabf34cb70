// A class in memory: its object and its class_rw_t.
//
// To follow a class through its life, read this folder in this order: record.h (clean), realize.h
// (realized), then ext.h, category.h and change.h (extended). method.h and cache.h find methods.
#pragma once

#include "loader/format/class_object.h"
#include "loader/format/section.h"
#include "runtime/support/lock.h"

#include <objc/runtime.h>

// All zeros until the class is realized. `data` is written last, so a thread that sees it set sees
// the rest.
struct objc_class {
    Class isa, superclass;
    intptr_t buckets; // these three are the method cache; see cache.h
    uint32_t mask;
    uint16_t occupied;
    uint8_t fast;       // FAST_ flags
    uint8_t size_class; // not 0 if an instance needs only memory of that size class
    uintptr_t data;     // the class_rw_t, plus DATA_ flags
};
// DATA_META repeats RW_META, one load nearer. Base asks it of every object that it frees.
enum { DATA_SWIFT = 2, DATA_META = 4 };

#define CHECK_OFFSET(type, field, offset) \
    _Static_assert(offsetof(type, field) == (offset), "see loader/format/class_object.h")
_Static_assert(sizeof(struct objc_class) == CLASS_OBJECT_SIZE, "five words");
CHECK_OFFSET(struct objc_class, superclass, CLASS_SUPERCLASS);
CHECK_OFFSET(struct objc_class, buckets, CLASS_BUCKETS);
CHECK_OFFSET(struct objc_class, mask, CLASS_MASK);
CHECK_OFFSET(struct objc_class, data, CLASS_DATA);

// What the runtime may do for the class's instances without sending a message. traits.c works these
// out. Each flag allows something, so a zero-filled class allows nothing.
enum {
    FAST_RETAIN_RELEASE = 1,      // count references
    FAST_WEAK = 2,                // retain through a weak reference
    FAST_ALLOC = 4,               // in a metaclass: skip +alloc and +allocWithZone:
    FAST_INIT = 8,                // skip -init
    FAST_DEALLOC = 16,            // skip -dealloc, with no ivars to destroy
    FAST_CORE = 32,               // skip +new, -self, -class, -isKindOfClass:, -respondsToSelector:
    FAST_COUNT_IN_PREFIX = 64,    // an instance with a raw isa may have a prefix
    FAST_KNOWN_TO_OVERRIDE = 128, // send -retain and its kin, with no further check
};

enum {
    // Traits. Each says that the class or an ancestor has a method of a certain group.
    RW_CUSTOM_RETAIN_RELEASE = 1 << 0, // -retain, -release or -autorelease other than NSObject's
    RW_CUSTOM_WEAK = 1 << 1,           // those, or a method that a weak reference asks
    RW_CUSTOM_ALLOC = 1 << 2,
    RW_CUSTOM_INIT = 1 << 3,
    RW_CUSTOM_DEALLOC = 1 << 4,
    RW_CUSTOM_CORE = 1 << 5,
    RW_CUSTOM_INITIALIZE = 1 << 6,
    RW_CUSTOM_ALL = (1 << 7) - 1,
    RW_CONSTRUCTS = 1 << 7,      // .cxx_construct
    RW_DESTRUCTS = 1 << 8,       // .cxx_destruct
    RW_NOTES_SIDE_DATA = 1 << 9, // -_noteSideData
    // The root class was written for GNUstep's runtime, libobjc2. Its instances are then laid out,
    // counted, weakly held and copied as they are there. Metaclasses have this trait too.
    RW_GNUSTEP = 1 << 21,
    RW_TRAITS = ((1 << 10) - 1) | RW_GNUSTEP,

    RW_OWN_CONSTRUCTOR = 1 << 10, // the class itself has .cxx_construct
    RW_OWN_DESTRUCTOR = 1 << 11,
    RW_META = 1 << 12,
    RW_UNREGISTERED = 1 << 13,    // allocated at run time, and still open to ivars
    RW_LOADED = 1 << 14,          // its +load has been called, or it needs none
    RW_INITIALIZE_RAN = 1 << 15,  // its own +initialize has ended
    RW_INITIALIZED = 1 << 16,     // and so has every ancestor's
    RW_INITIALIZE_LOST = 1 << 17, // the thread that was running it did not survive a fork
    RW_RAW_SIDE_DATA = 1 << 18,   // an instance with no count word may have side data
    RW_SWIFT = 1 << 19,           // it or an ancestor is a Swift class
    RW_READY = 1 << 20,           // realization is over, categories and all
    RW_NEVER_PREFIXED = 1 << 22,  // it is libobjro's, or below one, and makes its own instances
    RW_GIVEN_PREFIXED = 1 << 23,  // object_setClass has given it an instance that has a prefix
    RW_ALIGNMENT_SHIFT = 24,      // the top bits are the log2 of instances' alignment
};

// In the ro of a class made at run time.
enum { RO_MADE = 1 << 30 };

// A class and its metaclass each have one, side by side.
typedef struct {
    uint32_t flags;
    uint32_t instance_size; // unrounded, after sliding
    uintptr_t ro_or_ext;    // the class_ro_t, or the class_rw_ext_t plus 1
    Class first_subclass, next_sibling;
} class_rw_t;
_Static_assert(sizeof(class_rw_t) <= 32, "most classes in use have one");

typedef struct class_rw_ext class_rw_ext_t; // see ext.h; it starts with its ro

static inline bool class_is_realized(Class cls)
{
    return LOAD(cls->data, ACQUIRE);
}

static inline bool class_is_fast(Class cls, uint8_t flags)
{
    return (LOAD(cls->fast, ACQUIRE) & flags) == flags;
}

// The rest need a realized class.

static inline class_rw_t *class_rw(Class cls)
{
    return (class_rw_t *)(cls->data & ~(uintptr_t)CLASS_DATA_FLAGS);
}

static inline uint32_t class_flags(Class cls)
{
    return LOAD(class_rw(cls)->flags, ACQUIRE);
}

static inline void class_set_flags(Class cls, uint32_t flags)
{
    if ((class_flags(cls) & flags) != flags)
        __atomic_fetch_or(&class_rw(cls)->flags, flags, __ATOMIC_RELEASE);
}

// Whether new instances have their count in the word before them; see runtime/object/count_word.h.
static inline bool flags_give_prefix(uint32_t flags)
{
    return (flags & (RW_GNUSTEP | RW_META | RW_SWIFT | RW_NEVER_PREFIXED)) == RW_GNUSTEP;
}

static inline Class class_superclass(Class cls)
{
    return LOAD(cls->superclass, ACQUIRE);
}

static inline bool class_descends_from(Class cls, Class ancestor)
{
    while (cls && cls != ancestor)
        cls = class_superclass(cls);
    return cls;
}

// Null unless the class is extended.
static inline class_rw_ext_t *class_ext(Class cls)
{
    uintptr_t word = LOAD(class_rw(cls)->ro_or_ext, ACQUIRE);
    return word & 1 ? (class_rw_ext_t *)(word - 1) : NULL;
}

static inline const class_ro_t *class_ro(Class cls)
{
    uintptr_t word = LOAD(class_rw(cls)->ro_or_ext, ACQUIRE);
    return word & 1 ? *(const class_ro_t **)(word - 1) : (const class_ro_t *)word;
}

// The name in the record. For a Swift class, it is mangled.
static inline const char *class_ro_name(Class cls)
{
    return rel_target(&class_ro(cls)->name);
}

static inline size_t class_instance_size(Class cls)
{
    return ((size_t)class_rw(cls)->instance_size + 7) & ~(size_t)7;
}

// Where the class's own ivars start, after sliding.
static inline uint32_t class_instance_start(Class cls)
{
    const class_ro_t *ro = class_ro(cls);
    return ro->instance_start + (class_rw(cls)->instance_size - ro->instance_size);
}

static inline size_t class_alignment(Class cls)
{
    return (size_t)1 << (class_flags(cls) >> RW_ALIGNMENT_SHIFT);
}

// Where the ivar is in an instance of a realized class.
static inline uint32_t ivar_offset(const ivar_t *ivar)
{
    const uint32_t *variable = rel_follow(&ivar->variable);
    return variable ? *variable : ivar->offset;
}

static inline const class_pair_t *ro_pair(const class_ro_t *ro)
{
    return (const class_pair_t *)(ro->flags & RO_META ? ro - 1 : ro);
}

// For records made at run time, whose parts share one block.
static inline void rel_point(rel_t *field, const void *target)
{
    *field = target ? (const char *)target - (const char *)field : 0;
}

// The class or metaclass object of a record.
Class ro_object(const class_ro_t *ro);

// The class itself or, for a metaclass, the class that it was made for.
static inline Class class_nonmeta(Class cls)
{
    return class_flags(cls) & RW_META ? ro_object(&ro_pair(class_ro(cls))->cls) : cls;
}

// The metaclass that the class was made with. Its isa may be another: mocking libraries change it.
static inline Class class_own_meta(Class cls)
{
    return ro_object(&ro_pair(class_ro(cls))->meta);
}

static inline int side_of(bool instance)
{
    return instance ? SIDE_INSTANCE : SIDE_CLASS;
}
