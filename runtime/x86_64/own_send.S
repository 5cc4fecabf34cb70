// libobjro-send.a: a hidden copy of the fast path for each image, since a near call is quicker
// than one into a library. Anything but a cache hit starts again in libobjro.
#include "runtime/x86_64/macros.inc"

HIDDEN_ENTRY objc_msgSend, 6
	LOAD_CLASS rdi, 1f, 1f
	CACHE_JUMP rsi, esi, 0, 1f
1:	jmp [rip + objro_send@GOTPCREL]
END objc_msgSend

HIDDEN_ENTRY objc_msgSendSuper2, 6
	LOAD_SUPERCLASS rdi, 2f
	mov [rsp - 8], rdi
	mov rdi, [rdi]
	CACHE_JUMP rsi, esi, 0, 1f
1:	mov rdi, [rsp - 8]
2:	jmp [rip + objro_send_super2@GOTPCREL]
END objc_msgSendSuper2
