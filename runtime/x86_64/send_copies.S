// libobjro-send.a: copies of a send's first probe, among which the packer deals out an image's
// sends. A jump is predicted soonest if it goes where it went last time, and with several copies
// the sends of a busy loop each have a jump of their own.
#include "loader/sends.h"
#include "runtime/x86_64/macros.inc"

// Leaves the cached IMP in r11.
.macro FIRST_PROBE miss
	CACHE_INDEX esi
	CACHE_READ rsi, \miss, \miss
.endm

.macro SEND_COPY
	LOAD_CLASS rdi, 1f, 1f
	FIRST_PROBE 1f
	JUMP_TO_IMP 0
1:	jmp objc_msgSend
.endm

.macro SUPER_SEND_COPY
	LOAD_SUPERCLASS rdi, 1f
	FIRST_PROBE 1f
	mov rdi, [rdi]
	JUMP_TO_IMP 0
1:	jmp objc_msgSendSuper2
.endm

// .org refuses a copy that has outgrown its place.
.macro COPIES name, copy
	.section .text.\name, "ax", @progbits
HIDDEN_ENTRY \name, 6
	.set .Lcount, 0
.rept SEND_COPY_COUNT
	\copy
	.set .Lcount, .Lcount + 1
	.org \name + .Lcount * SEND_COPY_SIZE, 0xcc
.endr
END \name
.endm

COPIES SEND_COPIES, SEND_COPY
COPIES SUPER_SEND_COPIES, SUPER_SEND_COPY
