// The quick ways to make an instance in spare memory, and to free one.
#pragma once

#include "runtime/object/count_word.h"
#include "runtime/object/heap.h"
#include "runtime/object/slot.h"

static inline void zero_pairs(uintptr_t *words, unsigned count)
{
    for (; count; count--) {
        __builtin_memset(&words[2 * count - 2], 0, 16);
        __asm__(""); // or the loop becomes a call to memset, which is slower at these sizes
    }
}

// Makes a zeroed instance in a block or slot of the size class, unless that is null.
static inline id instance_in(void *memory, Class cls, unsigned size_class)
{
    uintptr_t *words = memory;
    if (unlikely(!words)) return nil;
    if (size_class < SIZE_CLASS_COUNT) {
        zero_pairs(&words[1], size_class);
        words[0] = count_word_new(cls, size_class);
        return memory;
    }
    zero_pairs(&words[2], size_class - SIZE_CLASS_COUNT);
    words[0] = count_word_new(&words[1], 1); // its page knows its size
    words[1] = (uintptr_t)cls;
    return (id)&words[1];
}

// An instance in this thread's spare memory. Nil if it has none, as for size class 0.
static inline id spare_instance_of_size(Class cls, unsigned size_class)
{
    return size_class < SIZE_CLASS_COUNT
               ? instance_in(heap_take_spare(size_class), cls, size_class)
               : instance_in(slot_take_spare(size_class), cls, size_class);
}

// The same with no extra bytes. It is also nil if the class needs more work.
static inline id spare_instance(Class cls)
{
    return spare_instance_of_size(cls, LOAD(cls->size_class, ACQUIRE));
}

static inline void count_mark_freed(count_t count)
{
    *count.word = (count.value & ISA_CLASS_MASK) | ISA_PACKED | ISA_FREED;
}

// Frees an object that has been taken apart, and whose isa is packed.
static inline void instance_free(count_t count)
{
    count_mark_freed(count);
    heap_give(count.word, (count.value & ISA_SIZE_CLASS_MASK) >> ISA_SIZE_CLASS_SHIFT);
}

// The first word of a new instance in memory that has no room for a prefix.
uintptr_t isa_for_new_instance(Class cls);

// The bytes from an object's prefix to the end of its memory.
size_t prefixed_size(count_t count);
