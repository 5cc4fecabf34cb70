// The IMP of a missing method, for GNUstep's code.
#include "runtime/dispatch/aarch64/macros.inc"

HIDDEN_ENTRY forward_any_form
	adrp x17, dispatch_any_form
	add x17, x17, :lo12:dispatch_any_form
	b call_out
END forward_any_form
