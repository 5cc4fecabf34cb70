// A block, as clang lays it out.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    BLOCK_PADDING = 0xffff, // ours: in a heap copy, the bytes between its allocation and itself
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
        struct { // with BLOCK_HAS_HELPERS
            void (*copy)(void *destination, const void *source);
            void (*dispose)(const void *block);
            const char *signature;
        };
    };
} block_descriptor_t;

typedef struct {
    void *isa;
    uint32_t flags;
    uint32_t count; // ours: a heap block's references. The ABI reserves the word
    void (*invoke)(void);
    const block_descriptor_t *descriptor;
} block_t;

#define BLOCK_DYING (UINT32_C(1) << 31) // in the count, once it has reached zero

static inline bool block_is_on_stack(const block_t *block)
{
    return !(block->flags & (BLOCK_ON_HEAP | BLOCK_IS_GLOBAL));
}
