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
// address that depends on the mask), the key, the value, and the buckets again. The value's is an
// acquire in any case, since a jump orders no load: the method must see what +initialize wrote.
.macro CACHE_JUMP miss, forward
	mov x11, x1
.Lprobe\@:
	ldr w9, [x16, #CLASS_MASK]
	eor x12, x9, x9
	add x12, x12, x16
	ldr x10, [x12, #CLASS_BUCKETS]
	cbz x10, \miss
	and x11, x11, x9
	add x12, x16, x10
	add x12, x12, x11
	ldar x9, [x12]
	add x12, x12, #BUCKET_VALUE
	ldar x17, [x12]
	ldr x12, [x16, #CLASS_BUCKETS]
	cmp x12, x10
	b.ne \miss
	cmp x9, x1
	b.ne .Lnext\@
	cmp x17, #0
	b.le .Llive\@
	br x17
.Lnext\@:
	add x11, x11, #BUCKET_SIZE
	cbnz x9, .Lprobe\@
	b \miss
.Llive\@:
	b.eq \miss
	neg x17, x17
	add x17, x17, #LIVE_METHOD_IMP
	ldar x17, [x17]
	cmp x17, #0
	b.lt \miss
	b.eq \forward
	br x17
.endm

// x0 is already 0.
.macro RETURN_NIL
	mov x1, #0
	movi v0.2d, #0
	movi v1.2d, #0
	movi v2.2d, #0
	movi v3.2d, #0
	ret
.endm
