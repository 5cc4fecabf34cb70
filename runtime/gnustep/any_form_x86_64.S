// The IMP of a missing method, for GNUstep's code, which never asks for the stret form.
#include "runtime/dispatch/cpu.h"
#include "runtime/dispatch/x86_64/macros.inc"

HIDDEN_ENTRY forward_any_form
	lea r11, [rip + dispatch_any_form]
	mov eax, FORM_PLAIN
	jmp call_out
END forward_any_form
