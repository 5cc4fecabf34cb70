// libobjro-send.a: a hidden copy of the fast path for each image, since a near call is quicker
// than one into a library. Anything but nil or a cache hit starts again in libobjro.
//
// The file is assembled again for each of the further copies that tools/pack/sends.c uses, with
// its number in COPY. Each is a local function called objc_msgSend, so that a breakpoint, a
// backtrace or a profile treats them all as one.
#include "loader/format/sends.h"
#include "runtime/dispatch/x86_64/macros.inc"

.macro ENTRY_OF_COPY prefix, number
.if \number >= SEND_COPY_COUNT
	.error "runtime/local.mk and loader/format/sends.h disagree"
.endif
	.globl \prefix\number
	.hidden \prefix\number
	.type objc_msgSend, @function
	.p2align 6
\prefix\number:
objc_msgSend:
	.cfi_startproc // only direct calls come here, so it needs no landing pad
.endm

#ifdef COPY
ENTRY_OF_COPY SEND_COPY_PREFIX, COPY
#else
HIDDEN_ENTRY objc_msgSend, 6
#endif
	LOAD_CLASS rdi, dil, 2f, 3f, 1f
4:	CACHE_FIRST send, rsi, esi, 1f
3:	LOAD_BASIC_TAG_CLASS rdi, 4b
1:	jmp [rip + objro_send@GOTPCREL]
2:	RETURN_NIL
	CACHE_REST send, 1b, 1b
END objc_msgSend
