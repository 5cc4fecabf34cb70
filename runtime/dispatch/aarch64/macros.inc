// The fast path of a send, for libobjro and for the copy that each image links. The class is in
// x16; x9 to x12 and x17 are scratch. runtime/dispatch/cache.h has the protocol.
#include "runtime/class/layout.h"

	.section .note.GNU-stack, "", %progbits
	.text

.macro ENTRY name, alignment=6
	.globl \name
	.type \name, %function
	.p2align \alignment
\name:
	.cfi_startproc
.endm

.macro HIDDEN_ENTRY name, alignment=4
	.hidden \name
	ENTRY \name, \alignment
.endm

.macro END name
	.cfi_endproc
	.size \name, . - \name
.endm

// A clean class has an isa of 0.
.macro LOAD_CLASS nil_or_tagged, clean
	cmp x0, #0
	b.le \nil_or_tagged
	ldr x16, [x0]
	ands x16, x16, #ISA_CLASS_MASK
	b.eq \clean
.endm

// Loads \to from \offset in the class, ordered after the load of \after by an address dependency.
.macro LOAD_AFTER to, offset, after
	eor x12, \after, \after
	add x12, x12, x16
	ldr \to, [x12, #\offset]
.endm

// Jumps to the cached IMP with the class in x16. Each load is ordered after the one before: mask,
// buckets, key, IMP, buckets again. The IMP's is an acquire, since a jump orders no load: the
// method must see what +initialize, or whoever installed it, wrote.
.macro CACHE_JUMP miss
.Lstart\@:
	mov x11, x1
.Lprobe\@:
	ldr w9, [x16, #CLASS_MASK]
	LOAD_AFTER x10, CLASS_BUCKETS, x9
	cbz x10, \miss
	and x11, x11, x9
	add x9, x16, x10
	add x9, x9, x11
	ldr x17, [x9]
	eor x12, x17, x1
	cbnz x12, .Lnext\@
	add x9, x9, x12
	add x9, x9, #BUCKET_IMP
	ldar x17, [x9]
	ldr x9, [x16, #CLASS_BUCKETS]
	cmp x9, x10
	b.ne .Lstart\@
	br x17
.Lnext\@:
	add x11, x11, #BUCKET_SIZE
	cbnz x17, .Lprobe\@
	b \miss
.endm
