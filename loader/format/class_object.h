// The layout of class objects, isa words and tagged pointers. C, the assembly and the debugger
// scripts all take it from here, and runtime/class/class.h checks its structs against it.
//
// Each image links its own copy of objc_msgSend's fast path. A change to anything that the
// assembly uses therefore needs a new soname for libobjro.
#pragma once

// Offsets in a class object. It is all zeros until the class is realized.
#define CLASS_SUPERCLASS 8
#define CLASS_BUCKETS 16 // the method cache, as an offset from the class; 0 if there is none
#define CLASS_MASK 24    // 32 bits: the offset of the cache's last bucket
#define CLASS_DATA 32    // the class_rw_t, with flags in CLASS_DATA_FLAGS
#define CLASS_DATA_FLAGS 7

// A bucket of the cache is a selector and then a value: an IMP if it is above 0, the address of a
// live method negated if it is below, and nothing if it is 0. See runtime/class/cache.h.
#define BUCKET_SIZE 16
#define BUCKET_VALUE 8

// The offset of the IMP in a live method. It is 0 if the message is
// to be forwarded, and below 0 while it is being exchanged with another.
#define LIVE_METHOD_IMP 16

// An object's first word is its isa. A raw isa is just the class. A packed one also has these bits.
#define ISA_PACKED 0x1
#define ISA_SIDE_DATA 0x2                 // it has had a weak reference or an association
#define ISA_ALIVE 0x4                     // cleared by the last release
#define ISA_CLASS_MASK 0x0000FFFFFFFFFFF8 // addresses take 47 bits on x86-64 and 48 on AArch64
#define ISA_SIZE_CLASS_SHIFT 48           // 4 bits; not 0 if its memory is a spare or a slot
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
