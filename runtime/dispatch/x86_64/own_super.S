// libobjro-send.a: an image's copy of the fast path for a send to super. See own_send.S.
#include "runtime/dispatch/x86_64/macros.inc"

// Given the current class, whose superclass is 0 while it is clean.
HIDDEN_ENTRY objc_msgSendSuper2, 6
	mov r10, [rdi + 8]
	mov r10, [r10 + CLASS_SUPERCLASS]
	test r10, r10
	jz 1f
	CACHE_FIRST super, rsi, esi, 1f, mov rdi, qword ptr [rdi]
1:	jmp [rip + objro_send_super2@GOTPCREL]
	CACHE_REST super, 1b, 1b, mov rdi, qword ptr [rdi]
END objc_msgSendSuper2
