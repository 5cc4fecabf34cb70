// A class in memory: its object, its class_rw_t and its class_rw_ext_t.
#pragma once

#include "loader/format/section.h"
#include "runtime/class/layout.h"
#include "runtime/support/lock.h"

#include <objc/runtime.h>

// All zeros until the class is realized; `data` is written last.
struct objc_class {
    Class isa, superclass;
    intptr_t buckets; // the method cache, as an offset from the class; 0 if there is none
    uint32_t mask;    // the offset of its last bucket
    uint16_t occupied;
    uint8_t fast;       // FAST_ flags
    uint8_t size_class; // of instances, for the object heap; 0 if it does not serve them
    uintptr_t data;     // class_rw_t, plus DATA_SWIFT
};
enum { DATA_SWIFT = 2, DATA_FLAGS = 7 };

_Static_assert(sizeof(struct objc_class) == CLASS_OBJECT_SIZE, "five words");
_Static_assert(offsetof(struct objc_class, superclass) == CLASS_SUPERCLASS, "see layout.h");
_Static_assert(offsetof(struct objc_class, buckets) == CLASS_BUCKETS, "see layout.h");
_Static_assert(offsetof(struct objc_class, mask) == CLASS_MASK, "see layout.h");

// Each says that a message or a check may be skipped, so a zero-filled class skips none.
enum {
    FAST_RETAIN_RELEASE = 1,
    FAST_ALLOC = 2, // and FAST_CREATE holds
    FAST_INIT = 4,
    FAST_DEALLOC = 8,              // and there is nothing to destruct
    FAST_CORE = 16,                // +new, -self, -class, -isKindOfClass:, -respondsToSelector:
    FAST_CREATE = 32,              // the object heap serves it, with nothing to construct
    FAST_SEND_RETAIN_RELEASE = 64, // it is known to need -retain and its kin
    FAST_WEAK = 128,               // and FAST_RETAIN_RELEASE holds
};

enum {
    // Traits: the class or an ancestor has methods of this group other than NSObject's.
    RW_CUSTOM_RETAIN_RELEASE = 1 << 0, // -retain, -release, -autorelease
    RW_CUSTOM_WEAK = 1 << 1,           // those, or what a weak reference asks
    RW_CUSTOM_ALLOC = 1 << 2,
    RW_CUSTOM_INIT = 1 << 3,
    RW_CUSTOM_DEALLOC = 1 << 4,
    RW_CUSTOM_CORE = 1 << 5,
    RW_CUSTOM_INITIALIZE = 1 << 6,
    RW_CUSTOM_ALL = (1 << 7) - 1,
    RW_CONSTRUCTS = 1 << 7,
    RW_DESTRUCTS = 1 << 8,
    RW_NOTES_SIDE_DATA = 1 << 9,
    RW_TRAITS = (1 << 10) - 1,

    RW_OWN_CONSTRUCTOR = 1 << 10,
    RW_OWN_DESTRUCTOR = 1 << 11,
    RW_META = 1 << 12,
    RW_UNREGISTERED = 1 << 13, // allocated at run time, and still open to ivars
    RW_LOADED = 1 << 14,
    RW_INITIALIZE_RAN = 1 << 15,
    RW_INITIALIZED = 1 << 16,     // +initialize has ended, in every ancestor too
    RW_INITIALIZE_LOST = 1 << 17, // its thread did not survive a fork
    RW_RAW_SIDE_DATA = 1 << 18,   // an instance with a raw isa may have side data
    RW_SWIFT = 1 << 19,           // it or an ancestor is a Swift class
    RW_READY = 1 << 20,           // realization is over, categories and all
    RW_ALIGNMENT_SHIFT = 24,      // log2 of instances' alignment, in the top bits
};

// In the ro of a class made at run time.
enum { RO_MADE = 1 << 30 };

typedef struct {
    uint32_t flags;
    uint32_t instance_size; // unrounded, after sliding
    uintptr_t ro_or_ext;    // class_ro_t, or class_rw_ext_t plus 1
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
    return (class_rw_t *)(cls->data & ~(uintptr_t)DATA_FLAGS);
}

static inline uint32_t class_flags(Class cls)
{
    return LOAD(class_rw(cls)->flags, ACQUIRE);
}

static inline void class_set_flags(Class cls, uint32_t flags)
{
    __atomic_fetch_or(&class_rw(cls)->flags, flags, __ATOMIC_RELEASE);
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

static inline size_t class_instance_size(Class cls)
{
    return ((size_t)class_rw(cls)->instance_size + 7) & ~(size_t)7;
}

static inline size_t class_alignment(Class cls)
{
    return (size_t)1 << (class_flags(cls) >> RW_ALIGNMENT_SHIFT);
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

// The class itself or, for a metaclass, the class that is its instance.
static inline Class class_nonmeta(Class cls)
{
    return class_flags(cls) & RW_META ? ro_object(&ro_pair(class_ro(cls))->cls) : cls;
}

static inline int side_of(bool instance)
{
    return instance ? SIDE_INSTANCE : SIDE_CLASS;
}

// libobjro's own NSObject, even if a framework's has taken over the usual symbol.
__attribute__((visibility("hidden"))) extern struct objc_class NSObject_class;

// libobjro's other classes, or a framework's of the same name.
#define CLASS_SYMBOL(name) extern struct objc_class name##_class __asm__("OBJC_CLASS_$_" #name)
CLASS_SYMBOL(Protocol);
