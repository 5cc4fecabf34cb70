// Hands out blocks from the end of the newest chunk, and keeps a list of freed ones for each size.
#include "runtime/support/arena.h"

#include "runtime/support/lock.h"
#include "runtime/support/memory.h"

#include <sys/mman.h>
#include <unistd.h>

enum {
    GRAIN = 16,
    FINE_SIZES = 8,
    SIZES = 40,
    FIRST_CHUNK = 256 << 10,
    RETURN_PAGES_FROM = 32 << 10
};

// Each is twice as large as the last, so they are few. Pages cost nothing until they are used.
static struct chunk {
    struct chunk *older;
    char *end;
} *newest;
static char *unused;
static void *free_blocks[ARENA_USES][SIZES];

// Rounds the size up: to a multiple of GRAIN if it is small, and otherwise to a power of two.
static void **free_list(arena_use_t use, size_t *size)
{
    size_t grains = (*size + GRAIN - 1) / GRAIN;
    if (grains <= FINE_SIZES) {
        *size = grains * GRAIN;
        return &free_blocks[use][grains];
    }
    int log = 64 - __builtin_clzl(grains - 1);
    *size = (size_t)GRAIN << log;
    return &free_blocks[use][FINE_SIZES + log];
}

static void add_chunk(size_t least)
{
    size_t size = newest ? 2 * (size_t)(newest->end - (char *)newest) : FIRST_CHUNK;
    if (size < 2 * least) size = 2 * least;
    struct chunk *chunk = mmap(NULL, size, PROT_READ | PROT_WRITE,
                               MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (chunk == MAP_FAILED) out_of_memory();
    leak_checker_scan(chunk, size);
    *chunk = (struct chunk){newest, (char *)chunk + size};
    unused = (char *)(chunk + 1);
    STORE(newest, chunk, RELEASE);
}

void *arena_take(arena_use_t use, size_t size)
{
    assert_locked(runtime_lock);
    void **list = free_list(use, &size), **block = *list;
    if (block) {
        *list = *block;
        for (size_t i = 0; i < size / sizeof *block; i++)
            STORE(block[i], NULL, RELEASE); // a late send may be reading it
        return block;
    }
    if (!newest || size > (size_t)(newest->end - unused)) add_chunk(size);
    unused += size;
    return unused - size;
}

void arena_give(arena_use_t use, void *block, size_t size)
{
    assert_locked(runtime_lock);
    void **list = free_list(use, &size);
    if (size >= RETURN_PAGES_FROM) {
        uintptr_t page = getpagesize(), start = ((uintptr_t)block + page) & -page;
        uintptr_t end = ((uintptr_t)block + size) & -page;
        if (start < end) madvise((void *)start, end - start, MADV_DONTNEED);
    }
    STORE(*(void **)block, *list, RELEASE);
    *list = block;
}

bool arena_holds(const void *address)
{
    for (const struct chunk *chunk = LOAD(newest, ACQUIRE); chunk; chunk = chunk->older)
        if ((uintptr_t)address > (uintptr_t)chunk && (uintptr_t)address < (uintptr_t)chunk->end)
            return true;
    return false;
}
