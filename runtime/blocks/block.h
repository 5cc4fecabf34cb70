// A block, as clang lays it out.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    BLOCK_IS_PADDED = 1 << 16, // ours: a heap copy starts some way into its allocation
    BLOCK_ON_HEAP = 1 << 24,
    BLOCK_HAS_HELPERS = 1 << 25,
    BLOCK_IS_GLOBAL = 1 << 28,
    BLOCK_USES_STRET = 1 << 29,
    BLOCK_HAS_SIGNATURE = 1 << 30,
};

typedef struct {
    size_t reserved, size;
    union {
        const char *plain_signature;
        struct { // with BLOCK_HAS_HELPERS. In a block built by hand, either may be null
            void (*copy)(void *destination, const void *source);
            void (*dispose)(const void *block);
            const char *signature;
        };
    };
} block_descriptor_t;

typedef struct {
    void *isa;
    uint32_t flags;
    // The ABI reserves this word. We count a heap block's references in it, less one, so that a
    // block that a bridge has built on the heap starts with one too. It is negative once dying.
    int32_t more_references;
    void (*invoke)(void);
    const block_descriptor_t *descriptor;
} block_t;

// What a helper is copying. The helpers of __block variables add a flag: they hold no reference.
enum { FIELD_OBJECT = 3, FIELD_BLOCK = 7, FIELD_BYREF = 8, FIELD_WEAK = 16 };

static inline bool block_is_on_stack(const block_t *block)
{
    return !(block->flags & (BLOCK_ON_HEAP | BLOCK_IS_GLOBAL));
}

// How many references a heap block has; 0 if it is dying.
uint32_t block_references(const block_t *block);
