// objc_msgSend and its other forms. A large result's address is in x8, so there are no stret forms.
#include "runtime/dispatch/aarch64/macros.inc"

.macro CALL_OUT function
	adrp x17, \function
	add x17, x17, :lo12:\function
	b call_out
.endm

ENTRY objc_msgSend
	LOAD_CLASS 2f, cache_stale
1:	CACHE_JUMP cache_stale
2:	b.eq dispatch_nil
	and x9, x0, #TAG_EXTENDED
	ubfx x10, x0, #TAG_EXTENDED_SHIFT, #8
	add x10, x10, #TAG_BASIC_COUNT
	cmp x9, #TAG_EXTENDED
	csel x9, x10, x9, eq
	adrp x10, objro_tag_classes
	add x10, x10, :lo12:objro_tag_classes
	ldr x16, [x10, x9, lsl #3]
	cbnz x16, 1b
	b cache_stale
END objc_msgSend

ENTRY objc_msgSendSuper
	ldp x0, x16, [x0]
	cbz x16, 1f
	CACHE_JUMP cache_stale
1:	CALL_OUT dispatch_super
END objc_msgSendSuper

// Given the current class, whose superclass is 0 while it is clean.
ENTRY objc_msgSendSuper2
	ldp x0, x16, [x0]
	ldr x9, [x16, #CLASS_SUPERCLASS]
	cbz x9, 1f
	mov x16, x9
	CACHE_JUMP cache_stale
1:	CALL_OUT dispatch_super
END objc_msgSendSuper2

// Names by which an image's own copy of the fast path reaches these.
	.globl objro_send, objro_send_super2
	.set objro_send, objc_msgSend
	.set objro_send_super2, objc_msgSendSuper2
	.size objro_send, 0 // so that debuggers and profilers show the real names
	.size objro_send_super2, 0

HIDDEN_ENTRY cache_stale
	CALL_OUT dispatch_miss
END cache_stale

HIDDEN_ENTRY cache_forward
	b .Lforward
END cache_forward

ENTRY _objc_msgForward, 4
.Lforward:
	adrp x17, forward_handlers
	add x17, x17, :lo12:forward_handlers
	ldar x17, [x17]
	cbz x17, 1f
	br x17
1:	CALL_OUT dispatch_forward
END _objc_msgForward

ENTRY method_invoke, 4
	CALL_OUT dispatch_invoke
END method_invoke

HIDDEN_ENTRY dispatch_nil
	mov x0, #0
	mov x1, #0
.irp n, 0, 1, 2, 3
	movi v\n\().2d, #0
.endr
	ret
END dispatch_nil

// Calls the C function in x17 as runtime/dispatch/cpu.h describes, with the class in x16. Every
// argument register is kept, and then the function's result is jumped to.
#define FRAME 224

.macro ARGUMENTS pair, single
	\pair x0, x1, [sp, #16]
	\pair x2, x3, [sp, #32]
	\pair x4, x5, [sp, #48]
	\pair x6, x7, [sp, #64]
	\single x8, [sp, #80]
	\pair q0, q1, [sp, #96]
	\pair q2, q3, [sp, #128]
	\pair q4, q5, [sp, #160]
	\pair q6, q7, [sp, #192]
.endm

HIDDEN_ENTRY call_out
	stp x29, x30, [sp, #-FRAME]!
	.cfi_def_cfa_offset FRAME
	.cfi_offset x29, -FRAME
	.cfi_offset x30, -FRAME + 8
	mov x29, sp
	ARGUMENTS stp, str
	add x0, sp, #16
	mov x1, x16
	mov w2, #0
	blr x17
	mov x17, x0
	ARGUMENTS ldp, ldr
	ldp x29, x30, [sp], #FRAME
	.cfi_def_cfa_offset 0
	.cfi_restore x29
	.cfi_restore x30
	br x17
END call_out
