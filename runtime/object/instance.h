// The quick ways to make an instance in a spare block, and to free one.
#pragma once

#include "runtime/object/count_word.h"
#include "runtime/object/heap.h"

// Makes a zeroed instance in a block of the size class.
static inline id instance_in_block(void *block, Class cls, unsigned size_class)
{
    uintptr_t *words = block;
    for (unsigned i = size_class; i; i--) {
        __builtin_memset(&words[2 * i - 1], 0, 16);
        __asm__(""); // or the loop becomes a call to memset, which is slower at these sizes
    }
    if (!class_is_fast(cls, FAST_COUNT_IN_PREFIX)) {
        words[0] = count_word_new(cls, size_class);
        return block;
    }
    words[0] = count_word_new(&words[1], size_class);
    words[1] = (uintptr_t)cls;
    return (id)&words[1];
}

// An instance from this thread's spares. Nil if there is none, or the class needs more work.
static inline id spare_instance(Class cls)
{
    unsigned size_class = LOAD(cls->size_class, ACQUIRE);
    void *block = heap_take_spare(size_class);
    return likely(block) ? instance_in_block(block, cls, size_class) : nil;
}

// Frees an object that has been taken apart, and whose block starts with its count word.
static inline void instance_free(count_t count)
{
    *count.word = (count.value & ISA_CLASS_MASK) | ISA_PACKED | ISA_FREED;
    heap_give(count.word, (count.value & ISA_SIZE_CLASS_MASK) >> ISA_SIZE_CLASS_SHIFT);
}

// The first word of a new instance in memory that has no room for a prefix.
uintptr_t isa_for_new_instance(Class cls);
