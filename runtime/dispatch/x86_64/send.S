// objc_msgSend and its other forms.
#include "runtime/dispatch/x86_64/macros.inc"

// The caller zeroes the result.
.macro RETURN_NIL_STRET
	mov rax, rdi
	ret
.endm

// `zeros` is how many long doubles a message to nil returns.
.macro SEND name, receiver, sel, sel32, stret, zeros
ENTRY \name
	LOAD_CLASS \receiver, 2f, 3f
1:	CACHE_JUMP \sel, \sel32, \stret, 3f
2:	jnz 4f
.rept \zeros
	fldz
.endr
.if \stret
	RETURN_NIL_STRET
.else
	RETURN_NIL
.endif
4:	mov r11, \receiver
	and r11d, TAG_EXTENDED
	cmp r11d, TAG_EXTENDED
	jne 5f
	mov r11, \receiver
	shr r11, TAG_EXTENDED_SHIFT
	movzx r11d, r11b
	add r11d, TAG_BASIC_COUNT
5:	lea r10, [rip + objro_tag_classes]
	mov r10, [r10 + r11 * 8]
	test r10, r10
	jnz 1b
3:	CALL_OUT dispatch_miss, \stret
END \name
.endm

.macro SEND_SUPER name, super, sel, sel32, stret
ENTRY \name
	LOAD_SUPER \super
	test r10, r10
	jz 2f
	CACHE_JUMP \sel, \sel32, \stret, 1f
1:	CALL_OUT dispatch_miss, \stret
2:	CALL_OUT dispatch_super, \stret
END \name
.endm

// Given the current class, whose superclass is 0 while it is clean.
.macro SEND_SUPER2 name, super, sel, sel32, stret
ENTRY \name
	LOAD_SUPER \super
	mov r11, [r10 + CLASS_SUPERCLASS]
	test r11, r11
	jz 2f
	mov r10, r11
	CACHE_JUMP \sel, \sel32, \stret, 1f
1:	CALL_OUT dispatch_miss, \stret
2:	CALL_OUT dispatch_super, \stret
END \name
.endm

.macro CALL_OUT function, stret
	lea r11, [rip + \function]
	mov eax, \stret
	jmp call_out
.endm

SEND objc_msgSend, rdi, rsi, esi, 0, 0
SEND objc_msgSend_fpret, rdi, rsi, esi, 0, 1
SEND objc_msgSend_fp2ret, rdi, rsi, esi, 0, 2
SEND objc_msgSend_stret, rsi, rdx, edx, 1, 0
SEND_SUPER objc_msgSendSuper, rdi, rsi, esi, 0
SEND_SUPER objc_msgSendSuper_stret, rsi, rdx, edx, 1
SEND_SUPER2 objc_msgSendSuper2, rdi, rsi, esi, 0
SEND_SUPER2 objc_msgSendSuper2_stret, rsi, rdx, edx, 1

// Names by which an image's own copy of the fast path reaches these.
	.globl objro_send, objro_send_super2
	.set objro_send, objc_msgSend
	.set objro_send_super2, objc_msgSendSuper2
	.size objro_send, 0 // so that debuggers and profilers show the real names
	.size objro_send_super2, 0

HIDDEN_ENTRY cache_stale
	jc 1f
	CALL_OUT dispatch_miss, 0
1:	CALL_OUT dispatch_miss, 1
END cache_stale

HIDDEN_ENTRY cache_forward
	jc .Lforward1
	jmp .Lforward0
END cache_forward

.macro FORWARD name, stret
ENTRY \name, 4
.Lforward\stret:
	mov r11, [rip + forward_handlers + 8 * \stret]
	test r11, r11
	jz 1f
	jmp r11
1:	CALL_OUT dispatch_forward, \stret
END \name
.endm

FORWARD _objc_msgForward, 0
FORWARD _objc_msgForward_stret, 1

ENTRY method_invoke, 4
	CALL_OUT dispatch_invoke, 0
END method_invoke

ENTRY method_invoke_stret, 4
	CALL_OUT dispatch_invoke, 1
END method_invoke_stret

HIDDEN_ENTRY dispatch_nil
	RETURN_NIL
END dispatch_nil

HIDDEN_ENTRY dispatch_nil_stret
	RETURN_NIL_STRET
END dispatch_nil_stret
