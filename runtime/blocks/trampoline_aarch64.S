// The pattern of a block trampoline: (self, _cmd, ...) becomes (block, self, ...). It is data, run
// only as a copy, and it jumps without touching the stack, so it is never in a backtrace.
// It needs no landing pad, since its pages are not mapped with PROT_BTI.
#include "runtime/blocks/trampoline.h"
#include "runtime/dispatch/aarch64/marks.inc"

    .section .rodata
    .p2align 4
    .globl trampoline_template
    .hidden trampoline_template
    .type trampoline_template, %object
trampoline_template:
.Lstart:
    mov x1, x0
    ldr x0, .Lstart + TRAMPOLINE_REACH
    ldr x16, [x0, #16]              // the block's function
    br x16
    .size trampoline_template, TRAMPOLINE_SIZE
