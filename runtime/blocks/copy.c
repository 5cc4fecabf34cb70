// Moves blocks and their __block variables to the heap, and counts references to them there.
#include "runtime/blocks/block.h"
#include "runtime/object/side_data.h"
#include "runtime/support/fatal.h"
#include "runtime/support/lock.h"

#include <objro/spi.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

// A __block variable. Its flags are a block's.
typedef struct byref {
    uint32_t count, unused; // ours: the ABI has a null isa here
    struct byref *forwarding;
    uint32_t flags, size;
    // With BLOCK_HAS_HELPERS:
    void (*keep)(struct byref *destination, struct byref *source);
    void (*destroy)(struct byref *variable);
} byref_t;

// What a helper is copying. The helpers of __block variables add a flag: they hold no reference.
enum { FIELD_OBJECT = 3, FIELD_BLOCK = 7, FIELD_BYREF = 8, FIELD_WEAK = 16 };

static inline void count_up(uint32_t *count)
{
    if (__libc_single_threaded)
        ++*count;
    else
        __atomic_fetch_add(count, 1, __ATOMIC_RELAXED);
}

// Returns what is left.
static inline uint32_t count_down(uint32_t *count)
{
    if (__libc_single_threaded) return --*count;
    tsan_release(count);
    uint32_t left = __atomic_sub_fetch(count, 1, __ATOMIC_ACQ_REL);
    if (!left) tsan_acquire(count);
    return left;
}

// Nothing records a captured value's alignment, but the original has it, and so does half its
// size, since a header comes first. Sets the copy's `flags`.
static inline void *copy_to_heap(const void *original, size_t size, uint32_t *flags)
{
    enum { NATURAL = alignof(max_align_t), STRICTEST = 4096 };
    size_t alignment = NATURAL;
    while (alignment * 4 <= size && alignment < STRICTEST && !((uintptr_t)original & alignment))
        alignment *= 2;
    char *memory = malloc(size + alignment - NATURAL);
    if (unlikely(!memory)) fatal("out of memory for a block of %zu bytes", size);
    size_t padding = -(uintptr_t)memory & (alignment - 1);
    *flags = (*flags & ~BLOCK_PADDING) | BLOCK_ON_HEAP | padding;
    return memcpy(memory + padding, original, size);
}

static inline void free_copy(void *copy, uint32_t flags)
{
    free((char *)copy - (flags & BLOCK_PADDING));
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

__attribute__((noinline)) static block_t *move_block(const block_t *block)
{
    uint32_t flags = block->flags;
    block_t *copy = copy_to_heap(block, block->descriptor->size, &flags);
    copy->isa = _NSConcreteMallocBlock;
    copy->flags = flags;
    copy->count = 1;
    if (flags & BLOCK_HAS_HELPERS) {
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

void *_Block_copy(const void *pointer)
{
    block_t *block = (block_t *)pointer;
    if (!block) return NULL;
    if (block_is_on_stack(block)) return move_block(block);
    if (block->flags & BLOCK_ON_HEAP) count_up(&block->count);
    return block;
}

id objc_retainBlock(id block)
{
    return _Block_copy(block);
}

__attribute__((noinline)) static void destroy_block(block_t *block)
{
    STORE(block->count, BLOCK_DYING, RELAXED);
    if (block->flags & BLOCK_HAS_HELPERS) block->descriptor->dispose(block);
    if (object_may_have_side_data((id)block)) objc_destructInstance((id)block);
    free_copy(block, block->flags);
}

void _Block_release(const void *pointer)
{
    block_t *block = (block_t *)pointer;
    if (!block || !(block->flags & BLOCK_ON_HEAP)) return;
    uint32_t left = count_down(&block->count);
    if (unlikely(left == BLOCK_DYING - 1)) fatal("block %p was over-released", pointer);
    if (!left) destroy_block(block);
}

static bool is_dying(uint32_t count)
{
    return !count || (count & BLOCK_DYING);
}

bool _Block_tryRetain(const void *pointer)
{
    block_t *block = (block_t *)pointer;
    if (!block || !(block->flags & BLOCK_ON_HEAP)) return block;
    for (uint32_t count = LOAD(block->count, RELAXED); !is_dying(count);)
        if (__atomic_compare_exchange_n(&block->count, &count, count + 1, true, __ATOMIC_RELAXED,
                                        __ATOMIC_RELAXED))
            return true;
    return false;
}

bool _Block_isDeallocating(const void *pointer)
{
    const block_t *block = pointer;
    return block && (block->flags & BLOCK_ON_HEAP) && is_dying(LOAD(block->count, RELAXED));
}

static byref_t *retain_byref(byref_t *variable)
{
    if (variable->forwarding->flags & BLOCK_ON_HEAP) {
        count_up(&variable->forwarding->count);
        return variable->forwarding;
    }
    uint32_t flags = variable->flags;
    byref_t *copy = copy_to_heap(variable, variable->size, &flags);
    copy->flags = flags;
    copy->count = 2; // the block's and the scope's
    // Set before the value moves, since that may copy a block that captures this variable.
    variable->forwarding = copy->forwarding = copy;
    if (flags & BLOCK_HAS_HELPERS) {
        byref_t *unfinished __attribute__((cleanup(abandon_byref))) = variable;
        variable->keep(copy, unfinished);
        unfinished = NULL; // NOLINT(clang-analyzer-deadcode.DeadStores): the clean-up reads it
    }
    return copy;
}

static void release_byref(byref_t *variable)
{
    if (!(variable->flags & BLOCK_ON_HEAP) || count_down(&variable->count)) return;
    if (variable->flags & BLOCK_HAS_HELPERS) variable->destroy(variable);
    free_copy(variable, variable->flags);
}

void _Block_object_assign(void *destination, const void *value, int kind)
{
    if (kind == FIELD_OBJECT)
        objc_retain((id)value);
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
