// objc_msgSend and its other forms. A large result's address is in x8, so there are no stret forms.
#include "runtime/dispatch/aarch64/macros.inc"

.macro CALL_OUT function
	adrp x17, \function
	add x17, x17, :lo12:\function
	b call_out
.endm

ENTRY objc_msgSend
	LOAD_CLASS 2f, 3f, 4f
1:	CACHE_JUMP 4f, .Lforward

2:	RETURN_NIL

3:	adrp x10, tag_classes
	add x10, x10, :lo12:tag_classes
	and x9, x0, #TAG_BASIC_SLOTS - 1
	ldr x16, [x10, x9, lsl #3]
	cbnz x16, 1b
	cmp x9, #TAG_EXTENDED
	b.ne 4f
	ubfx x9, x0, #TAG_BASIC_PAYLOAD_SHIFT, #8
	add x9, x9, #TAG_BASIC_SLOTS
	ldr x16, [x10, x9, lsl #3]
	cbnz x16, 1b
4:	CALL_OUT dispatch_miss
END objc_msgSend

ENTRY objc_msgSendSuper
	ldp x0, x16, [x0]
	cbz x16, 2f
	CACHE_JUMP 1f, .Lforward
1:	CALL_OUT dispatch_miss
2:	CALL_OUT dispatch_super
END objc_msgSendSuper

// Given the current class, whose superclass is 0 while it is clean.
ENTRY objc_msgSendSuper2
	ldp x0, x16, [x0]
	ldr x9, [x16, #CLASS_SUPERCLASS]
	cbz x9, 2f
	mov x16, x9
	CACHE_JUMP 1f, .Lforward
1:	CALL_OUT dispatch_miss
2:	CALL_OUT dispatch_super
END objc_msgSendSuper2

// Names by which an image's own copy of the fast path reaches these.
	.globl objro_send, objro_send_super2
	.set objro_send, objc_msgSend
	.set objro_send_super2, objc_msgSendSuper2
	.size objro_send, 0 // so that debuggers and profilers show the real names
	.size objro_send_super2, 0

// Jumps to the framework's handler, if it has set one.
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
