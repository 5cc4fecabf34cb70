// Offsets and bits that the assembly shares with C. class.h and isa.h check them.
// <objro/inline.h> has some too, and compiled programs hold them: they cannot change.
#pragma once

#define CLASS_SUPERCLASS 8
#define CLASS_BUCKETS 16
#define CLASS_MASK 24
#define BUCKET_SIZE 16
#define BUCKET_IMP 8

// Linux addresses take 47 bits on x86-64 and 48 on AArch64.
#define ISA_CLASS_MASK 0x0000FFFFFFFFFFF8

// A tagged pointer is negative, and its low bits index objro_tag_classes. An extended one has
// TAG_EXTENDED there, and its class is TAG_BASIC_COUNT further on by its 8 high bits.
#define TAG_EXTENDED 7
#define TAG_BASIC_COUNT 8
#define TAG_EXTENDED_SHIFT 55
