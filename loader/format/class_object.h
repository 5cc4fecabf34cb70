// The layout of class objects, isa words and tagged pointers. C, the assembly and the debugger
// scripts all take it from here, and runtime/class/class.h checks its structs against it.
//
// Each image links its own copy of objc_msgSend's fast path. A change to anything that the
// assembly uses therefore needs a new soname for libobjro.
#pragma once

// Offsets in a class object. It is all zeros until the class is realized.
#define CLASS_SUPERCLASS 8
#define CLASS_BUCKETS 16 // the method cache, as an offset from this word; 0 if there is none
#define CLASS_MASK 24    // 32 bits: the offset of the cache's last bucket
#define CLASS_DATA 32    // the class_rw_t, with flags in CLASS_DATA_FLAGS
#define CLASS_DATA_FLAGS 7

// A bucket of the cache holds a method's address above the low 16 bits of its selector, or is 0.
#define BUCKET_SIZE 8
#define BUCKET_TAG_BITS 16
// One of these may be added to the address. The first says that the method is a stand-in. The
// second makes the assembly miss, so that C can tell ThreadSanitizer that +initialize came first.
#define MARK_STAND_IN 1
#define MARK_FOR_TSAN 2

// Offsets in a method, after its selector. A packed method has a 32-bit offset to its code. In one
// made at run time that is 0, and a whole pointer follows.
#define METHOD_NEAR_IMP 12
#define METHOD_FAR_IMP 16

// An object's first word is its isa. A raw isa is just the class. A packed one also has these bits.
#define ISA_PACKED 0x1
#define ISA_SIDE_DATA 0x2                 // it has had a weak reference or an association
#define ISA_ALIVE 0x4                     // cleared by the last release
#define ISA_CLASS_MASK 0x0000FFFFFFFFFFF8 // addresses take 47 bits on x86-64 and 48 on AArch64
#define ISA_SIZE_CLASS_SHIFT 48           // 4 bits; not 0 if its memory may be kept as a spare
#define ISA_FREED_SHIFT 52                // 1 bit: its memory has been given back
#define ISA_SPILLED_SHIFT 53              // 1 bit: more of the retain count is in a table
#define ISA_COUNT_SHIFT 54                // 10 bits: the retain count

// A pointer with any of its low three bits set is tagged: it holds a value, not an address. Its low
// four bits index objro_tag_classes. If they are TAG_EXTENDED and that entry is null, the next
// eight bits index the rest of the table, which starts at TAG_BASIC_SLOTS.
#define TAG_MASK 7
#define TAG_BASIC_SLOTS 16
#define TAG_EXTENDED 15
#define TAG_BASIC_PAYLOAD_SHIFT 4
#define TAG_EXTENDED_PAYLOAD_SHIFT 12

// No address has this bit. With GNUstep, a weak variable holds a number that has it, in place of
// its object: see runtime/object/weak.c.
#define WEAK_HANDLE_MARKER_SHIFT 55
