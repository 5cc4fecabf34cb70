// Which vector registers a send's slow path must save. vector_state is 0 until cpu_start has run.
#pragma once

#define VECTOR_NEON 1
#define VECTOR_SVE 2
