// A send to super as libobjc2 makes it: once self is nil, it does nothing. With OWN_COPY this is for
// libobjro-send.a, where it goes on to the image's own objc_msgSendSuper2.
#include "runtime/dispatch/x86_64/macros.inc"

#ifdef OWN_COPY
	.hidden objc_msgSendSuper2_gnustep
#endif
ENTRY objc_msgSendSuper2_gnustep, 4
	cmp qword ptr [rdi], 0
	jne objc_msgSendSuper2@PLT
	RETURN_NIL
END objc_msgSendSuper2_gnustep

#ifndef OWN_COPY
ENTRY objc_msgSendSuper2_stret_gnustep, 4
	cmp qword ptr [rsi], 0
	jne objc_msgSendSuper2_stret@PLT
	mov rax, rdi
	ret
END objc_msgSendSuper2_stret_gnustep
#endif
