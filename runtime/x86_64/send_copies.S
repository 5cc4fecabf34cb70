// libobjro-send.a: more copies of the fast path, among which the packer deals out an image's
// sends. A jump is predicted soonest if it goes where it went last time, and with several copies
// the sends of a busy loop each have a jump of their own.
#include "loader/sends.h"
#include "runtime/x86_64/macros.inc"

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

COPIES SEND_COPIES, OWN_SEND
COPIES SUPER_SEND_COPIES, OWN_SEND_SUPER2
