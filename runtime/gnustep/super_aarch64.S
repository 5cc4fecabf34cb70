// A send to super as libobjc2 makes it: once self is nil, it does nothing. With OWN_COPY this is for
// libobjro-send.a, where it goes on to the image's own objc_msgSendSuper2.
#include "runtime/dispatch/aarch64/macros.inc"

#ifdef OWN_COPY
	.hidden objc_msgSendSuper2_gnustep
#endif
ENTRY objc_msgSendSuper2_gnustep, 4
	ldr x9, [x0]
	cbz x9, 1f
	b objc_msgSendSuper2
1:	mov x0, #0
	RETURN_NIL
END objc_msgSendSuper2_gnustep
