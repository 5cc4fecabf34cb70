// The fast path of a send, for libobjro and for the copy that each image links. The class is in
// r10; r11 and rax are scratch. Callees of variadic functions take al as a bound on the vector
// registers in use, so 8 is always right. runtime/class/cache.h explains the cache.
#include "loader/format/class_object.h"
#include "runtime/dispatch/x86_64/marks.inc"
#include "runtime/dispatch/gdb_decoy.inc"

	.intel_syntax noprefix

	.section .rodata.cst8, "aM", @progbits, 8
	.p2align 3
.Lclass_mask:
	.quad ISA_CLASS_MASK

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

// A clean class has an isa of 0. The mask is in memory because that is three bytes shorter, which
// lets a send that hits fit in one line of 64 bytes. That is worth 3% of a send-heavy program.
.macro LOAD_CLASS receiver, receiver8, nil, tagged, clean
	test \receiver, \receiver
	jz \nil
	test \receiver8, TAG_MASK
	jnz \tagged
	mov r10, [\receiver]
	and r10, [rip + .Lclass_mask]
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

// The first probe of the cache. CACHE_REST must follow, with the same `id`. The two are apart so
// that the jumps out of this one stay short. Either runs the instruction `last` before it jumps to
// the method.
.macro CACHE_FIRST id, sel, sel32, miss, last:vararg
	mov r11d, \sel32
	and r11d, [r10 + CLASS_MASK]
	mov rax, [r10 + CLASS_BUCKETS]
	add r11, rax
.Lcompare\id:
	cmp \sel, [r10 + r11]
	jne .Lnext\id
	mov r11, [r10 + r11 + BUCKET_VALUE]
	cmp rax, [r10 + CLASS_BUCKETS]
	jne \miss
	test r11, r11
	jle .Llive\id
	\last
	mov al, 8
	jmp r11
.endm

// The later probes, and live methods.
.macro CACHE_REST id, miss, forward, last:vararg
.Lnext\id:
	test rax, rax
	jz \miss
	cmp qword ptr [r10 + r11], 0
	je \miss
	sub r11, rax
	add r11d, BUCKET_SIZE
	and r11d, [r10 + CLASS_MASK]
	add r11, rax
	cmp rax, [r10 + CLASS_BUCKETS]
	je .Lcompare\id
	jmp \miss
.Llive\id:
	jz \miss
	neg r11
	mov r11, [r11 + LIVE_METHOD_IMP]
	test r11, r11
	js \miss
	jz \forward
	\last
	mov al, 8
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
