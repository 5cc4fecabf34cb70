// Which vector registers a send's slow path must save.
#pragma once

// vector_state is 0 until cpu_start has run, and then VECTOR_XMM or some of the other bits. YMM
// and ZMM are those of XGETBV.
#define VECTOR_XMM (-2147483647 - 1)
#define VECTOR_YMM 0x04
#define VECTOR_ZMM 0x40
#define VECTOR_ASK_IN_USE 0x100 // XGETBV can say which hold anything
