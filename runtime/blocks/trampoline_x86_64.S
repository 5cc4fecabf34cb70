// The pattern of a block trampoline: (self, _cmd, ...) becomes (block, self, ...). It is data, run
// only as a copy, and it jumps without touching the stack, so it is never in a backtrace.
#include "runtime/blocks/trampoline.h"
#include "runtime/dispatch/x86_64/marks.inc"

    .section .rodata
    .p2align 4                      // as C expects of an array
    .globl trampoline_template
    .hidden trampoline_template
    .type trampoline_template, @object
trampoline_template:
.Lstart:
    endbr64
    mov %rdi, %rsi
    mov .Lstart + TRAMPOLINE_REACH(%rip), %rdi
    jmp *16(%rdi)                   // the block's function
    .org .Lstart + TRAMPOLINE_STRET_ENTRY, 0xcc
    endbr64
    mov %rsi, %rdx
    mov .Lstart + TRAMPOLINE_REACH(%rip), %rsi
    jmp *16(%rsi)
    .org .Lstart + TRAMPOLINE_SIZE, 0xcc
    .size trampoline_template, TRAMPOLINE_SIZE
