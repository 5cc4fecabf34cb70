// libobjro-send.a: a hidden copy of the fast path for each image, since a near call is quicker
// than one into a library.
#include "runtime/dispatch/x86_64/macros.inc"

HIDDEN_ENTRY objc_msgSend, 6
	OWN_SEND
END objc_msgSend

HIDDEN_ENTRY objc_msgSendSuper2, 6
	OWN_SEND_SUPER2
END objc_msgSendSuper2
