// What the packer knows of each CPU: its relocations, and the few instructions that it rewrites.
#pragma once

#include "tools/pack/object.h"

typedef enum {
    USE_OTHER,    // needs the word to be in memory
    USE_LOAD,     // part of a plain load of the word at the target
    USE_GOT_LOAD, // part of a plain load of the target's address, from the GOT
} use_t;

struct cpu {
    const char *name;
    uint16_t machine;
    uint32_t absolute_64, relative_32;
    uint32_t function_32; // relative_32, to a function that may be in another file
    size_t ivar_offset_size;
    // The GNU property that lists kinds of branch protection, and those that write_call obeys.
    uint32_t feature_property, features;

    // For a relocation in code.
    use_t (*use)(const section_t *code, const reloc_t *reloc);
    // Turns a load into the computing of its operand's address.
    void (*load_to_address)(section_t *code, reloc_t *reloc);
    // How far a relocation in code points before its target, at least.
    int (*shortfall)(uint32_t type);
    // Fills a new section with code that jumps to `function` with `argument`'s address.
    void (*write_call)(section_t *code, symbol_t *function, symbol_t *argument);
};

// Null for a machine that objro does not support.
const cpu_t *cpu_for(uint16_t machine);
