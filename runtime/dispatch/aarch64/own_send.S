// libobjro-send.a: a hidden copy of the fast path for each image, which saves a jump through the
// PLT. Anything but a cache hit starts again in libobjro.
#include "runtime/dispatch/aarch64/macros.inc"

.macro JUMP_TO function
	adrp x17, :got:\function
	ldr x17, [x17, :got_lo12:\function]
	br x17
.endm

HIDDEN_ENTRY objc_msgSend, 6
	LOAD_CLASS 1f, 1f, 1f
	CACHE_JUMP 1f, 1f
1:	JUMP_TO objro_send
END objc_msgSend

HIDDEN_ENTRY objc_msgSendSuper2, 6
	mov x13, x0
	ldp x0, x16, [x0]
	ldr x16, [x16, #CLASS_SUPERCLASS]
	cbz x16, 1f
	CACHE_JUMP 1f, 1f
1:	mov x0, x13
	JUMP_TO objro_send_super2
END objc_msgSendSuper2
