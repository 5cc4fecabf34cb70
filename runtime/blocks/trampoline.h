// The shape of a block trampoline, for C and for each CPU's assembly.
//
// A trampoline finds its block TRAMPOLINE_REACH bytes past its own start, so all are the same
// bytes, and code and data lie on different pages whatever their size.
#pragma once

#define TRAMPOLINE_REACH 65536
#ifdef __x86_64__
#define TRAMPOLINE_SIZE 64
#define TRAMPOLINE_STRET_ENTRY 32
#else
#define TRAMPOLINE_SIZE 16
#define TRAMPOLINE_STRET_ENTRY 0 // the result's address has a register of its own
#endif

#ifndef __ASSEMBLER__
extern const char trampoline_template[TRAMPOLINE_SIZE];
#endif
