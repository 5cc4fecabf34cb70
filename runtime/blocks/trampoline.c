// Blocks as IMPs. Trampolines come in chunks: pages of code, written once and only then made
// executable, and TRAMPOLINE_REACH bytes on, a slot of data for each.
#include "runtime/blocks/trampoline.h"

#include "runtime/blocks/block.h"
#include "runtime/support/lock.h"
#include "runtime/support/memory.h"

#include <errno.h>
#include <objro/spi.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct slot {
    alignas(TRAMPOLINE_SIZE) const void *block; // null until first used
    struct slot *next_free;
} slot_t;

// All guarded by trampoline_lock.
static char **chunks; // in ascending order
static size_t chunk_count;
static slot_t *free_slots, *fresh_slots, *fresh_end;

static void call_removed(void)
{
    fatal("an IMP was called after imp_removeBlock()");
}

static const block_t removed = {.invoke = call_removed};

// For a process that may not make its own memory executable, but may map a file so.
static bool map_from_file(char *code, size_t size)
{
    int file = memfd_create("objro-trampolines", MFD_CLOEXEC);
    if (file < 0) return false;
    // NOLINTBEGIN(clang-analyzer-unix.StdCLibraryFunctions): the size is never 0
    bool mapped = write(file, code, size) == (ssize_t)size &&
                  mmap(code, size, PROT_READ | PROT_EXEC, MAP_PRIVATE | MAP_FIXED, file, 0) == code;
    // NOLINTEND(clang-analyzer-unix.StdCLibraryFunctions)
    close(file);
    return mapped;
}

static void add_chunk(void)
{
    // Most programs need few, so chunks start at one page and double.
    size_t size = (size_t)getpagesize();
    if (size > TRAMPOLINE_REACH) fatal("block IMPs cannot use pages of %zu bytes", size);
    for (size_t i = 0; i < chunk_count && size < TRAMPOLINE_REACH; i++)
        size *= 2;
    char *code = mmap(NULL, 2 * TRAMPOLINE_REACH, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (code == MAP_FAILED) fatal("out of memory for block IMPs");
    for (size_t at = 0; at < size; at += TRAMPOLINE_SIZE)
        memcpy(code + at, trampoline_template, TRAMPOLINE_SIZE);
    __builtin___clear_cache(code, code + size);
    if (mprotect(code, size, PROT_READ | PROT_EXEC) != 0 && !map_from_file(code, size))
        fatal("cannot map the code of block IMPs: %s", strerror(errno));

    // The first is left out: -fsanitize=function reads the bytes before whatever is called.
    fresh_slots = (slot_t *)(code + TRAMPOLINE_REACH) + 1;
    fresh_end = (slot_t *)(code + TRAMPOLINE_REACH + size);
    leak_checker_scan(code + TRAMPOLINE_REACH, size);
    chunks = must_realloc(chunks, chunk_count + 1, sizeof *chunks);
    size_t place = chunk_count++;
    for (; place && chunks[place - 1] > code; place--)
        chunks[place] = chunks[place - 1];
    chunks[place] = code;
}

static int compare_with_chunk(const void *address, const void *entry)
{
    uintptr_t start = (uintptr_t)*(char *const *)entry;
    return (uintptr_t)address < start ? -1 : (uintptr_t)address - start >= TRAMPOLINE_REACH;
}

// Null unless `imp` is a trampoline in use.
static slot_t *slot_of(IMP imp)
{
    assert_locked(trampoline_lock);
    if (!imp || !chunks || !bsearch(imp, chunks, chunk_count, sizeof *chunks, compare_with_chunk))
        return NULL;
    slot_t *slot = (slot_t *)(((uintptr_t)imp & -TRAMPOLINE_SIZE) + TRAMPOLINE_REACH);
    return slot->block && slot->block != &removed ? slot : NULL;
}

IMP imp_implementationWithBlock(id block)
{
    if (!block) return NULL;
    void *copy = _Block_copy(block);
    size_t entry = _Block_use_stret(copy) ? TRAMPOLINE_STRET_ENTRY : 0;

    HOLD(trampoline_lock);
    if (!free_slots && fresh_slots == fresh_end) add_chunk();
    slot_t *slot = free_slots ?: fresh_slots++;
    free_slots = slot->next_free;
    slot->block = copy;
    return (IMP)((char *)slot - TRAMPOLINE_REACH + entry);
}

id imp_getBlock(IMP imp)
{
    HOLD(trampoline_lock);
    slot_t *slot = slot_of(imp);
    return slot ? (id)slot->block : nil;
}

static const void *take_block(IMP imp)
{
    HOLD(trampoline_lock);
    slot_t *slot = slot_of(imp);
    if (!slot) return NULL;
    const void *block = slot->block;
    *slot = (slot_t){&removed, free_slots};
    free_slots = slot;
    return block;
}

BOOL imp_removeBlock(IMP imp)
{
    const void *block = take_block(imp);
    if (block) _Block_release(block);
    return block != NULL;
}
