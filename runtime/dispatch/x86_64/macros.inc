// The fast path of a send, for libobjro and for the copy that each image links. The class is in
// r10; r11 and rax are scratch. Callees of variadic functions take al as a bound on the vector
// registers in use, so 8 is always right. runtime/dispatch/cache.h has the protocol.
#include "runtime/class/layout.h"

	.intel_syntax noprefix
	.section .note.GNU-stack, "", @progbits
	.text

.macro ENTRY name, alignment=6
	.globl \name
	.type \name, @function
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
.macro LOAD_CLASS receiver, nil_or_tagged, clean
	test \receiver, \receiver
	jle \nil_or_tagged
	movabs r10, ISA_CLASS_MASK
	and r10, [\receiver]
	jz \clean
.endm

// Replaces the objc_super with its receiver, and loads the class that it names.
.macro LOAD_SUPER super
	mov r10, [\super + 8]
	mov \super, [\super]
.endm

// Jumps to the cached IMP with the class in r10, and carry set for a stret send. Without a cache,
// the "bucket" is the class itself, whose isa is no selector.
.macro CACHE_JUMP sel, sel32, stret, miss
.Lstart\@:
	mov r11d, \sel32
	and r11d, [r10 + CLASS_MASK]
	mov rax, [r10 + CLASS_BUCKETS]
	add r11, rax
.Lcompare\@:
	cmp \sel, [r10 + r11]
	jne .Lnext\@
	mov r11, [r10 + r11 + BUCKET_IMP]
	cmp rax, [r10 + CLASS_BUCKETS]
	jne .Lstart\@
	mov eax, 8
.if \stret
	stc
.endif
	jmp r11
.Lnext\@:
	test rax, rax
	jz \miss
	cmp qword ptr [r10 + r11], 0
	je \miss
	sub r11, rax
	add r11d, BUCKET_SIZE
	and r11d, [r10 + CLASS_MASK]
	add r11, rax
	cmp rax, [r10 + CLASS_BUCKETS]
	je .Lcompare\@
	jmp .Lstart\@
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

// For libobjro-send.a. Anything but nil or a cache hit starts again in libobjro.
.macro OWN_SEND
	LOAD_CLASS rdi, 2f, 1f
	CACHE_JUMP rsi, esi, 0, 1f
2:	jnz 1f
	RETURN_NIL
1:	jmp [rip + objro_send@GOTPCREL]
.endm

.macro OWN_SEND_SUPER2
	mov r10, [rdi + 8]
	mov r10, [r10 + CLASS_SUPERCLASS]
	test r10, r10
	jz 2f
	mov [rsp - 8], rdi
	mov rdi, [rdi]
	CACHE_JUMP rsi, esi, 0, 1f
1:	mov rdi, [rsp - 8]
2:	jmp [rip + objro_send_super2@GOTPCREL]
.endm
