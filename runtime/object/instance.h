// Making instances and taking them apart.
#pragma once

#include "runtime/object/heap.h"
#include "runtime/object/isa.h"

// Gives a block from the object heap its isa, and zeroes the rest.
static inline id instance_in_block(void *block, Class cls, unsigned size_class)
{
    uintptr_t *words = block;
    words[0] = isa_new(cls, size_class);
    do {
        __builtin_memset(&words[2 * size_class - 1], 0, 16);
        __asm__(""); // or the loop becomes a call to memset, which is slower at these sizes
    } while (--size_class);
    return block;
}

// An instance from this thread's spares, if there is one. The class must have FAST_CREATE.
static inline id spare_instance(Class cls)
{
    unsigned size_class = LOAD(cls->size_class, RELAXED);
    void *block = heap_take_spare(size_class);
    return likely(block) ? instance_in_block(block, cls, size_class) : nil;
}

// The same, or nil unless the class has the flags.
static inline id from_spares(Class cls, uint8_t flags)
{
    return likely(cls && class_is_fast(cls, flags)) ? spare_instance(cls) : nil;
}

// Frees an object that has been taken apart.
static inline void instance_free(id object, uintptr_t isa)
{
    *isa_word(object) = (isa & ISA_CLASS_MASK) | ISA_PACKED | ISA_DEALLOCATING;
    heap_give(object, isa_size_class(isa));
}
