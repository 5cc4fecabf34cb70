// Calls the C function in x17 as runtime/dispatch/cpu.h describes, with the class in x16. Every
// argument register is kept, and then the function's result is jumped to.
#include "runtime/dispatch/aarch64/macros.inc"
#include "runtime/dispatch/aarch64/vector.h"
#include "runtime/dispatch/cpu.h"

	.arch_extension sve

// Offsets from the frame pointer. The vector registers are below it.
#define INTEGERS 16
#define FUNCTION 88
#define CLASS 96
#define FRAME 112

.macro MOVE_INTEGERS pair, single
	\pair x0, x1, [x29, #INTEGERS]
	\pair x2, x3, [x29, #INTEGERS + 16]
	\pair x4, x5, [x29, #INTEGERS + 32]
	\pair x6, x7, [x29, #INTEGERS + 48]
	\single x8, [x29, #INTEGERS + 64]
.endm

.macro MOVE_NEON pair
	\pair q0, q1, [sp]
	\pair q2, q3, [sp, #32]
	\pair q4, q5, [sp, #64]
	\pair q6, q7, [sp, #96]
.endm

// A method with SVE arguments also promises its caller to keep z8 to z23 and p4 to p15, which an
// ordinary C function does not. The 16 predicates take the room of two vectors.
#define SVE_VECTORS 26
.macro MOVE_SVE single
.irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
	\single p\n, [sp, #\n, mul vl]
.endr
.irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23
	\single z\n, [sp, #\n + 2, mul vl]
.endr
.endm

.macro CALL_FUNCTION
	add x0, x29, #INTEGERS
	ldp x17, x1, [x29, #FUNCTION]
	mov w2, #FORM_PLAIN
	ldr x30, [x29, #8]
	hint #7 // xpaclri
	mov x3, x30
	blr x17
	mov x17, x0
.endm

HIDDEN_ENTRY call_out
	hint #25 // paciasp
	.cfi_negate_ra_state
	stp x29, x30, [sp, #-FRAME]!
	mov x29, sp
	.cfi_def_cfa x29, FRAME
	.cfi_offset x29, -FRAME
	.cfi_offset x30, -FRAME + 8
	MOVE_INTEGERS stp, str
	stp x17, x16, [x29, #FUNCTION]

	// A send can come before our constructor.
1:	adrp x9, vector_state
	ldr w9, [x9, :lo12:vector_state]
	cbnz w9, 2f
	bl cpu_start
	b 1b

2:	cmp w9, #VECTOR_SVE
	b.eq 3f
	sub sp, sp, #128
	MOVE_NEON stp
	CALL_FUNCTION
	MOVE_NEON ldp
	b 4f

3:	addvl sp, sp, #-SVE_VECTORS
	MOVE_SVE str
	CALL_FUNCTION
	MOVE_SVE ldr

4:	MOVE_INTEGERS ldp, ldr
	// Base's forwarder returns these bytes if -forwardInvocation: sets no result. Mocks expect zero.
.irp n, 1, 2, 3, 4
	stp xzr, xzr, [x29, #FRAME - 16 * \n]
.endr
	mov sp, x29
	ldp x29, x30, [sp], #FRAME
	.cfi_def_cfa sp, 0
	.cfi_restore x29
	.cfi_restore x30
	hint #29 // autiasp
	.cfi_negate_ra_state
	br x17
END call_out
