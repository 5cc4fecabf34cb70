// The fast path of a send, for libobjro and for the copy that each image links. The class is in
// r10; r11 and rax are scratch. Callees of variadic functions take al as a bound on the vector
// registers in use, so 8 is always right. runtime/class/cache.h explains the cache.
#include "loader/format/class_object.h"
#include "runtime/dispatch/x86_64/marks.inc"
#include "runtime/dispatch/gdb_decoy.inc"

	.intel_syntax noprefix
	.text

.macro ENTRY name, alignment=6
	.globl \name
	.type \name, @function
	.p2align \alignment
\name:
	.cfi_startproc
	endbr64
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
.macro LOAD_CLASS receiver, receiver8, nil, tagged, clean
	test \receiver, \receiver
	jz \nil
	test \receiver8, TAG_MASK
	jnz \tagged
	movabs r10, ISA_CLASS_MASK
	and r10, [\receiver]
	jz \clean
.endm

// Goes to `found` with the class of a tagged pointer. If its low bits name none, it goes on with
// them in r11 and the table in rax.
.macro LOAD_BASIC_TAG_CLASS receiver, found
	mov rax, [rip + objro_tag_classes@GOTPCREL]
	mov r11, \receiver
	and r11d, TAG_BASIC_SLOTS - 1
	mov r10, [rax + r11 * 8]
	test r10, r10
	jnz \found
.endm

// Reads into r11 the bucket that the offset in r11 comes to.
.macro LOAD_BUCKET miss
	and r11d, [r10 + CLASS_MASK]
	mov rax, [r10 + CLASS_BUCKETS]
	add r11, rax
	mov r11, [r10 + r11 + CLASS_BUCKETS]
	cmp rax, [r10 + CLASS_BUCKETS]
	jne \miss
.endm

// Jumps to the bucket's method, if that is a packed one with the selector. A marked address is one
// that is not aligned, so what it leads to is never the selector.
.macro JUMP_IF_PACKED sel, other, miss
	shr r11, BUCKET_TAG_BITS
	jz \miss
	cmp \sel, [r11]
	jne \other
	movsxd rax, dword ptr [r11 + METHOD_NEAR_IMP]
	lea r11, [r11 + rax + METHOD_NEAR_IMP]
	mov eax, 8
	jmp r11
.endm

// The first probe of the cache. It mostly hits, so it does not compare the tag. CACHE_REST must
// follow, with the same `id`. The two are apart so that the jumps out of this one stay short.
.macro CACHE_FIRST id, sel, sel32, miss
	mov r11d, \sel32
	LOAD_BUCKET \miss
	JUMP_IF_PACKED \sel, .Lrest\id, \miss
.endm

// Stand-ins, and the later probes. No register is free for the offset, so it is kept below the
// stack pointer.
.macro CACHE_REST id, sel, sel32, sel16, miss, forward
.Lrest\id:
	mov [rsp - 16], \sel32
.Lother\id:
	test r11b, MARK_STAND_IN
	jnz .Lstand_in\id
.Lnext\id:
	mov r11d, [rsp - 16]
	add r11d, BUCKET_SIZE
	mov [rsp - 16], r11d
	LOAD_BUCKET \miss
	cmp r11w, \sel16
	jne .Lother_tag\id
	JUMP_IF_PACKED \sel, .Lother\id, \miss
.Lother_tag\id:
	test r11, r11
	jnz .Lnext\id
	jmp \miss
.Lstand_in\id:
	cmp \sel, [r11 - MARK_STAND_IN]
	jne .Lnext\id
	mov r11, [r11 - MARK_STAND_IN + METHOD_FAR_IMP]
	test r11, r11
	jz \forward
	mov eax, 8
	jmp r11
.endm

.macro RETURN_NIL
	mov rax, [rip + objro_vector_state@GOTPCREL]
	cmp dword ptr [rax], 0
	jle .Lnarrow\@
	vzeroupper // a wide vector result
.Lnarrow\@:
	xor eax, eax
	xor edx, edx
	xorps xmm0, xmm0
	xorps xmm1, xmm1
	ret
.endm
