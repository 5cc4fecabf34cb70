// objc_msgSend and its other forms. runtime/dispatch/cpu.h lists the forms.
#include "runtime/dispatch/cpu.h"
#include "runtime/dispatch/x86_64/macros.inc"

.macro CALL_OUT function, form
	lea r11, [rip + \function]
	mov eax, \form
	jmp call_out
.endm

// Loads the class of any tagged pointer, or 0.
.macro LOAD_TAGGED_CLASS receiver, found
	LOAD_BASIC_TAG_CLASS \receiver, \found
	cmp r11d, TAG_EXTENDED
	jne .Lnone\@
	mov r11, \receiver
	shr r11d, TAG_BASIC_PAYLOAD_SHIFT
	movzx r11d, r11b
	mov r10, [rax + r11 * 8 + TAG_BASIC_SLOTS * 8]
	test r10, r10
	jnz \found
.Lnone\@:
.endm

.macro SEND name, form, forward, receiver, receiver8, sel, sel32
ENTRY \name
	LOAD_CLASS \receiver, \receiver8, 2f, 3f, 4f
1:	CACHE_FIRST \name, \sel, \sel32, 4f
3:	LOAD_TAGGED_CLASS \receiver, 1b
4:	CALL_OUT dispatch_miss, \form
	CACHE_REST \name, 4b, \forward
2:
.if \form == FORM_STRET
	mov rax, rdi // the caller zeroes the result
	ret
.else
.rept \form / FORM_FPRET
	fldz
.endr
	RETURN_NIL
.endif
END \name
.endm

// Replaces the objc_super with its receiver. The search starts at the class that it names or, with
// `from_current`, at that one's superclass, which is 0 while the class is clean.
.macro SEND_SUPER name, form, forward, from_current, super, sel, sel32
ENTRY \name
	mov r10, [\super + 8]
	mov \super, [\super]
.if \from_current
	mov r11, [r10 + CLASS_SUPERCLASS]
	test r11, r11
	jz 2f
	mov r10, r11
.else
	test r10, r10
	jz 2f
.endif
	CACHE_FIRST \name, \sel, \sel32, 1f
1:	CALL_OUT dispatch_miss, \form
2:	CALL_OUT dispatch_super, \form
	CACHE_REST \name, 1b, \forward
END \name
.endm

SEND objc_msgSend, FORM_PLAIN, .Lforward0, rdi, dil, rsi, esi
SEND objc_msgSend_fpret, FORM_FPRET, .Lforward2, rdi, dil, rsi, esi
SEND objc_msgSend_fp2ret, FORM_FP2RET, .Lforward4, rdi, dil, rsi, esi
SEND objc_msgSend_stret, FORM_STRET, .Lforward1, rsi, sil, rdx, edx
SEND_SUPER objc_msgSendSuper, FORM_PLAIN, .Lforward0, 0, rdi, rsi, esi
SEND_SUPER objc_msgSendSuper_stret, FORM_STRET, .Lforward1, 0, rsi, rdx, edx
SEND_SUPER objc_msgSendSuper2, FORM_PLAIN, .Lforward0, 1, rdi, rsi, esi
SEND_SUPER objc_msgSendSuper2_stret, FORM_STRET, .Lforward1, 1, rsi, rdx, edx

// Names by which an image's own copy of the fast path reaches these.
	.globl objro_send, objro_send_super2
	.set objro_send, objc_msgSend
	.set objro_send_super2, objc_msgSendSuper2
	.size objro_send, 0 // so that debuggers and profilers show the real names
	.size objro_send_super2, 0

// Jumps to the framework's handler, if it has set one.
.macro FORWARD form
.Lforward\form:
	mov r11, [rip + forward_handlers + 8 * (\form & FORM_STRET)]
	test r11, r11
	jz 1f
	mov eax, 8
	jmp r11
1:	CALL_OUT dispatch_forward, \form
.endm

ENTRY _objc_msgForward, 4
	FORWARD FORM_PLAIN
	FORWARD FORM_FPRET
	FORWARD FORM_FP2RET
END _objc_msgForward

ENTRY _objc_msgForward_stret, 4
	FORWARD FORM_STRET
END _objc_msgForward_stret

ENTRY method_invoke, 4
	CALL_OUT dispatch_invoke, FORM_PLAIN
END method_invoke

ENTRY method_invoke_stret, 4
	CALL_OUT dispatch_invoke, FORM_STRET
END method_invoke_stret
