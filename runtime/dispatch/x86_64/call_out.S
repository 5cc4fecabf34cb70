// Calls the C function in r11 as runtime/dispatch/cpu.h describes, with the class in r10 and
// the form in eax. Every argument register is kept, and then the function's result is jumped to.
#include "runtime/dispatch/cpu.h"
#include "runtime/dispatch/x86_64/macros.inc"
#include "runtime/dispatch/x86_64/vector.h"

#define INTEGERS 512 // after eight vector registers
#define SAVED (INTEGERS + 48)
#define FUNCTION (SAVED + 8)
#define CLASS (SAVED + 16)
#define FORM (SAVED + 24)
#define FRAME (SAVED + 32)

.macro SAVE move, kind, width
.irp n, 0, 1, 2, 3, 4, 5, 6, 7
	\move [rsp + \n * \width], \kind\n
.endr
.endm

.macro RESTORE move, kind, width
.irp n, 0, 1, 2, 3, 4, 5, 6, 7
	\move \kind\n, [rsp + \n * \width]
.endr
.endm

HIDDEN_ENTRY call_out
	push rbp
	.cfi_def_cfa_offset 16
	.cfi_offset rbp, -16
	mov rbp, rsp
	.cfi_def_cfa_register rbp
	sub rsp, FRAME
	mov [rsp + INTEGERS], rdi
	mov [rsp + INTEGERS + 8], rsi
	mov [rsp + INTEGERS + 16], rdx
	mov [rsp + INTEGERS + 24], rcx
	mov [rsp + INTEGERS + 32], r8
	mov [rsp + INTEGERS + 40], r9
	mov [rsp + FUNCTION], r11
	mov [rsp + CLASS], r10
	mov [rsp + FORM], rax

	// A send can come before our constructor. cpu_start runs no AVX code, so only xmm is at risk.
	cmp dword ptr [rip + vector_state], 0
	jne 1f
	SAVE movaps, xmm, 16
	call cpu_start
	RESTORE movaps, xmm, 16

	// Touching wide registers that hold nothing would slow the SSE code that follows.
1:	mov esi, [rip + vector_state]
	test esi, VECTOR_ASK_IN_USE
	jz 2f
	mov ecx, 1
	xgetbv
	and esi, eax
2:	mov [rsp + SAVED], esi
	test esi, VECTOR_YMM | VECTOR_ZMM
	jnz .Lsave_wide
	SAVE movaps, xmm, 16
.Lcall:
	mov rdx, [rsp + FORM]
	mov edi, edx
	and edi, FORM_STRET
	lea rdi, [rsp + INTEGERS + rdi * 8]
	mov rsi, [rsp + CLASS]
	mov rcx, [rbp + 8]
	call [rsp + FUNCTION]
	mov r11, rax
	test dword ptr [rsp + SAVED], VECTOR_YMM | VECTOR_ZMM
	jnz .Lrestore_wide
	// The upper halves were zero, and may be an argument's. Users' code may have left them dirty.
	cmp dword ptr [rip + vector_state], 0
	jle 1f
	vzeroupper
1:	RESTORE movaps, xmm, 16
.Lleave:
	mov rdi, [rsp + INTEGERS]
	mov rsi, [rsp + INTEGERS + 8]
	mov rdx, [rsp + INTEGERS + 16]
	mov rcx, [rsp + INTEGERS + 24]
	mov r8, [rsp + INTEGERS + 32]
	mov r9, [rsp + INTEGERS + 40]
	mov eax, 8
	.cfi_remember_state
	leave
	.cfi_def_cfa rsp, 8
	.cfi_restore rbp
	// Base's forwarder returns these bytes if -forwardInvocation: sets no result. Mocks expect zero.
.irp n, 1, 2, 3, 4, 5, 6, 7, 8
	mov qword ptr [rsp - 8 * \n], 0
.endr
	jmp r11
	.cfi_restore_state

.Lsave_wide:
	test esi, VECTOR_ZMM
	jnz 1f
	SAVE vmovups, ymm, 32
	jmp 2f
1:	SAVE vmovups, zmm, 64
2:	vzeroupper
	jmp .Lcall

.Lrestore_wide:
	test dword ptr [rsp + SAVED], VECTOR_ZMM
	jnz 1f
	RESTORE vmovups, ymm, 32
	jmp .Lleave
1:	RESTORE vmovups, zmm, 64
	jmp .Lleave
END call_out
