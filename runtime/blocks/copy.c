// Moves blocks and their __block variables to the heap, and counts references to them there.
#include "runtime/blocks/foreign.h"
#include "runtime/object/retain.h"
#include "runtime/object/side_data.h"
#include "runtime/support/memory.h"
#include "runtime/support/size_class.h"

#include <objro/spi.h>

// A __block variable. Its flags and its count are like a block's.
typedef struct byref {
    int32_t more_references, unused; // ours: the ABI has a null isa here
    struct byref *forwarding;
    uint32_t flags, size;
    // With BLOCK_HAS_HELPERS:
    void (*keep)(struct byref *destination, struct byref *source);
    void (*destroy)(struct byref *variable);
} byref_t;

// A dying block's count stays near this, whatever its helpers retain and release.
enum { DYING = INT32_MIN / 2 };

// Another library keeps the count in these bits of the flags.
enum { FOREIGN_COUNT = 0xffff };

static inline void add_reference(int32_t *more_references)
{
    __atomic_fetch_add(more_references, 1, __ATOMIC_RELAXED);
}

// Whether that was the last.
static inline bool drop_reference(int32_t *more_references)
{
    tsan_release(more_references);
    if (__atomic_fetch_sub(more_references, 1, __ATOMIC_ACQ_REL)) return false;
    tsan_acquire(more_references);
    return true;
}

// Nothing records a captured value's alignment. But the original has it, and is larger than it,
// since a header comes first. So the copy gets the largest alignment for which both hold. Any
// padding that this takes has its length in its last word. Sets the copy's `flags`.
static inline void *copy_to_heap(const void *original, size_t size, uint32_t *flags)
{
    enum { STRICTEST = 4096 };
    size_t alignment = MALLOC_ALIGNMENT;
    while (alignment * 2 < size && alignment < STRICTEST && !((uintptr_t)original & alignment))
        alignment *= 2;
    char *memory = malloc(size + alignment - MALLOC_ALIGNMENT);
    if (unlikely(!memory)) fatal("out of memory for a block of %zu bytes", size);
    size_t padding = -(uintptr_t)memory & (alignment - 1);
    if (padding) ((size_t *)(memory + padding))[-1] = padding;
    *flags = (*flags & ~BLOCK_IS_PADDED) | BLOCK_ON_HEAP | (padding ? BLOCK_IS_PADDED : 0);
    return memcpy(memory + padding, original, size);
}

static inline void free_copy(void *copy, uint32_t flags)
{
    free((char *)copy - (flags & BLOCK_IS_PADDED ? ((size_t *)copy)[-1] : 0));
}

// These two undo a copy if a C++ copy constructor throws.
static void abandon_block(block_t **copy)
{
    if (unlikely(*copy)) free_copy(*copy, (*copy)->flags);
}

static void abandon_byref(byref_t **original)
{
    if (likely(!*original)) return;
    byref_t *copy = (*original)->forwarding;
    (*original)->forwarding = *original;
    free_copy(copy, copy->flags);
}

static NOINLINE block_t *move_block(const block_t *block)
{
    uint32_t flags = block->flags;
    block_t *copy = copy_to_heap(block, block->descriptor->size, &flags);
    copy->isa = _NSConcreteMallocBlock;
    copy->flags = flags;
    copy->more_references = 0;
    if (flags & BLOCK_HAS_HELPERS && block->descriptor->copy) {
        block_t *unfinished __attribute__((cleanup(abandon_block))) = copy;
        block->descriptor->copy(unfinished, block);
        unfinished = NULL; // NOLINT(clang-analyzer-deadcode.DeadStores): the clean-up reads it
    }
    return copy;
}

// A framework may bring its own. Were ours not weak, the compiler would inline them here.
#pragma weak _Block_copy
#pragma weak _Block_release
#pragma weak _Block_object_assign
#pragma weak _Block_object_dispose

HIDDEN void *own_block_copy(const void *pointer)
{
    block_t *block = (block_t *)pointer;
    if (!block) return NULL;
    if (block_is_on_stack(block)) return move_block(block);
    if (block->flags & BLOCK_ON_HEAP) add_reference(&block->more_references);
    return block;
}

void *_Block_copy(const void *block) __attribute__((alias("own_block_copy")));

id objc_retainBlock(id block)
{
    return _Block_copy(block);
}

static NOINLINE void destroy_block(block_t *block)
{
    STORE(block->more_references, DYING, RELAXED);
    if (block->flags & BLOCK_HAS_HELPERS && block->descriptor->dispose)
        block->descriptor->dispose(block);
    if (object_may_have_side_data((id)block)) objc_destructInstance((id)block);
    free_copy(block, block->flags);
}

void _Block_release(const void *pointer)
{
    block_t *block = (block_t *)pointer;
    if (block && block->flags & BLOCK_ON_HEAP && drop_reference(&block->more_references))
        destroy_block(block);
}

uint32_t block_references(const block_t *block)
{
    uint32_t step = foreign_reference_step();
    if (step) return (LOAD(block->flags, RELAXED) & FOREIGN_COUNT) / step;
    int32_t more = LOAD(block->more_references, RELAXED);
    return more < 0 ? 0 : (uint32_t)more + 1;
}

bool _Block_tryRetain(const void *pointer)
{
    block_t *block = (block_t *)pointer;
    if (!block || !(LOAD(block->flags, RELAXED) & BLOCK_ON_HEAP)) return block;
    uint32_t step = foreign_reference_step();
    uint32_t *word = step ? &block->flags : (uint32_t *)&block->more_references;
    for (uint32_t old = LOAD(*word, RELAXED);;) {
        if (step ? (old & FOREIGN_COUNT) < step : (int32_t)old < 0) return false;
        // The other libraries' counts stick once they are full.
        if (step && (old & FOREIGN_COUNT) + step > FOREIGN_COUNT) return true;
        if (__atomic_compare_exchange_n(word, &old, old + (step ?: 1), true, __ATOMIC_RELAXED,
                                        __ATOMIC_RELAXED))
            return true;
    }
}

bool _Block_isDeallocating(const void *pointer)
{
    const block_t *block = pointer;
    return block && LOAD(block->flags, RELAXED) & BLOCK_ON_HEAP && !block_references(block);
}

static byref_t *retain_byref(byref_t *variable)
{
    if (variable->forwarding->flags & BLOCK_ON_HEAP) {
        add_reference(&variable->forwarding->more_references);
        return variable->forwarding;
    }
    uint32_t flags = variable->flags;
    byref_t *copy = copy_to_heap(variable, variable->size, &flags);
    copy->flags = flags;
    copy->more_references = 1; // the block's, and the scope's
    // Set before the value moves, since that may copy a block that captures this variable.
    variable->forwarding = copy->forwarding = copy;
    if (flags & BLOCK_HAS_HELPERS && variable->keep) {
        byref_t *unfinished __attribute__((cleanup(abandon_byref))) = variable;
        variable->keep(copy, unfinished);
        unfinished = NULL; // NOLINT(clang-analyzer-deadcode.DeadStores): the clean-up reads it
    }
    return copy;
}

static void release_byref(byref_t *variable)
{
    if (!(variable->flags & BLOCK_ON_HEAP) || !drop_reference(&variable->more_references)) return;
    if (variable->flags & BLOCK_HAS_HELPERS && variable->destroy) variable->destroy(variable);
    free_copy(variable, variable->flags);
}

void _Block_object_assign(void *destination, const void *value, int kind)
{
    if (kind == FIELD_OBJECT)
        value = retain_to_keep((id)value);
    else if (kind == FIELD_BLOCK)
        value = _Block_copy(value);
    else if ((kind & ~FIELD_WEAK) == FIELD_BYREF)
        value = retain_byref((byref_t *)value);
    *(const void **)destination = value;
}

void _Block_object_dispose(const void *value, int kind)
{
    if (kind == FIELD_OBJECT)
        objc_release((id)value);
    else if (kind == FIELD_BLOCK)
        _Block_release(value);
    else if ((kind & ~FIELD_WEAK) == FIELD_BYREF)
        release_byref(((const byref_t *)value)->forwarding);
}

const char *_Block_signature(void *pointer)
{
    const block_t *block = pointer;
    if (!block || !(block->flags & BLOCK_HAS_SIGNATURE)) return NULL;
    const block_descriptor_t *descriptor = block->descriptor;
    return block->flags & BLOCK_HAS_HELPERS ? descriptor->signature : descriptor->plain_signature;
}

bool _Block_has_signature(void *block)
{
    return _Block_signature(block);
}

bool _Block_use_stret(void *pointer)
{
    // Without a signature, the flag is an older compiler's and means something else.
    const block_t *block = pointer;
    return block && (block->flags & BLOCK_HAS_SIGNATURE) && (block->flags & BLOCK_USES_STRET);
}
