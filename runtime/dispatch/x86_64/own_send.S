// libobjro-send.a: a hidden copy of the fast path for each image, since a near call is quicker
// than one into a library. Anything but nil or a cache hit starts again in libobjro.
#include "runtime/dispatch/x86_64/macros.inc"

HIDDEN_ENTRY objc_msgSend, 6
	LOAD_CLASS rdi, dil, 2f, 3f, 1f
4:	CACHE_FIRST send, rsi, esi, si, 1f
3:	LOAD_BASIC_TAG_CLASS rdi, 4b
1:	jmp [rip + objro_send@GOTPCREL]
2:	RETURN_NIL
	CACHE_REST send, rsi, esi, si, 1b, 1b
END objc_msgSend

// Given the current class, whose superclass is 0 while it is clean.
HIDDEN_ENTRY objc_msgSendSuper2, 6
	mov r10, [rdi + 8]
	mov r10, [r10 + CLASS_SUPERCLASS]
	test r10, r10
	jz 2f
	mov [rsp - 8], rdi
	mov rdi, [rdi]
	CACHE_FIRST super, rsi, esi, si, 1f
1:	mov rdi, [rsp - 8]
2:	jmp [rip + objro_send_super2@GOTPCREL]
	CACHE_REST super, rsi, esi, si, 1b, 1b
END objc_msgSendSuper2
