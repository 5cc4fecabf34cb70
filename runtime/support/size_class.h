// The sizes of memory that objects are made in, without a call to malloc. Classes note theirs.
// Below SIZE_CLASS_COUNT, a size class is of the blocks of runtime/object/heap.h. Above that, it is
// of the slots of runtime/object/slot.h.
#pragma once

#include "runtime/support/compiler.h"

#include <stdbool.h>
#include <stddef.h>

enum { SIZE_CLASS_COUNT = 16, MALLOC_ALIGNMENT = 16 };
enum { SLOT_GRAIN = 16, SLOT_SIZE_COUNT = 32, LARGEST_SLOT = SLOT_SIZE_COUNT * SLOT_GRAIN };

// False if something else must see each object come and go: a memory checker, or a malloc of the
// program's own. libobjro-swift reads it too.
EXPORT extern bool heap_keeps_spares __asm__("objro_heap_keeps_spares");
// Nothing is freed at all; see runtime/debug/zombies.c.
HIDDEN extern bool heap_keeps_zombies;
void size_classes_start(void);

// glibc's chunks hold 8 bytes more than a multiple of 16.
static inline size_t heap_block_size(unsigned size_class)
{
    return (size_t)size_class * 16 + 8;
}

// 0 if no spares are kept for such objects.
static inline unsigned heap_size_class(size_t size, size_t alignment)
{
    if (!heap_keeps_spares || alignment > MALLOC_ALIGNMENT ||
        size > heap_block_size(SIZE_CLASS_COUNT - 1))
        return 0;
    return size <= heap_block_size(1) ? 1 : (size + 7) / 16;
}

static inline size_t slot_size(unsigned size_class)
{
    return (size_t)(size_class - SIZE_CLASS_COUNT + 1) * SLOT_GRAIN;
}

// 0 if such objects get no slot. The size includes the prefix.
static inline unsigned slot_size_class(size_t size, size_t alignment)
{
    if (!heap_keeps_spares || alignment > SLOT_GRAIN || size > LARGEST_SLOT) return 0;
    return SIZE_CLASS_COUNT + (size - 1) / SLOT_GRAIN;
}
