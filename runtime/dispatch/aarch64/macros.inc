// The fast path of a send, for libobjro and for the copy that each image links. The class is in
// x16; x9 to x13 and x17 are scratch. runtime/class/cache.h explains the cache.
#include "loader/format/class_object.h"
#include "runtime/dispatch/aarch64/marks.inc"
#include "runtime/dispatch/gdb_decoy.inc"

	.text

// The mark keeps the dynamic linker from binding it lazily, which would damage SVE arguments.
.macro ENTRY name, alignment=6
	.globl \name
	.type \name, %function
	.variant_pcs \name
	.p2align \alignment
\name:
	.cfi_startproc
	hint #34 // bti c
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
.macro LOAD_CLASS nil, tagged, clean
	cbz x0, \nil
	tst x0, #TAG_MASK
	b.ne \tagged
	ldr x16, [x0]
	ands x16, x16, #ISA_CLASS_MASK
	b.eq \clean
.endm

// Jumps to the cached IMP. Each load is ordered after the one before: the mask, the buckets (by an
// address that depends on the mask), the bucket, and the buckets again. The bucket's is an acquire,
// since a jump orders no load: the method must see what +initialize wrote.
.macro CACHE_JUMP miss, forward
	mov x11, x1
.Lprobe\@:
	ldr w9, [x16, #CLASS_MASK]
	eor x12, x9, x9
	add x12, x12, x16
	ldr x10, [x12, #CLASS_BUCKETS]!
	and x11, x11, x9
	add x12, x12, x10
	add x12, x12, x11
	ldar x17, [x12]
	ldr x9, [x16, #CLASS_BUCKETS]
	cmp x9, x10
	b.ne \miss
	cbz x17, \miss
	add x11, x11, #BUCKET_SIZE
	eor x9, x17, x1
	tst x9, #(1 << BUCKET_TAG_BITS) - 1
	b.ne .Lprobe\@
	lsr x17, x17, #BUCKET_TAG_BITS
	ldr x9, [x17] // never the selector if the address is marked, since it is then not aligned
	cmp x9, x1
	b.ne .Lother\@
	ldrsw x9, [x17, #METHOD_NEAR_IMP]!
	add x17, x17, x9
	br x17
.Lother\@:
	tst x17, #MARK_STAND_IN
	b.eq .Lprobe\@
	ldr x9, [x17, #-MARK_STAND_IN]!
	cmp x9, x1
	b.ne .Lprobe\@
	add x17, x17, #METHOD_FAR_IMP
	ldar x17, [x17]
	cbz x17, \forward
	br x17
.endm
